#pragma once

#include "hydro/remap/fast/cell_fluxes.hpp"
#include "hydro/remap/mixed/interface_plane.hpp"

namespace rankine::remap {

/// Replaces a mixed donor's mean densities by those of its largest part.
template <int D>
struct MixedDonors {
  FieldView<Cell, const MaterialId> material;
  FieldView<Cell, const Real> mass;
  Mixtures mixtures;
  RecordView donors;

  RANKINE_FUNCTION void operator()(Cell c) const {
    for (const MaterialPart& part : mixtures[c]) {
      if (part.material != material[c]) continue;
      Real& density = donors.at(c.index, DonorRecord<D>::density);
      density *= part.mass / mass[c] / part.fraction;
      donors.at(c.index, DonorRecord<D>::energy_density) = density * part.energy;
      donors.at(c.index, DonorRecord<D>::material) =
          Purity::of_mixed_cell(part.material, part.fraction);
    }
  }
};

/// The mass and the energy that leave a mixed cell through a side, if no part has slopes.
RANKINE_FUNCTION Real2 flat_flux(std::span<const MaterialPart> parts, int side) {
  Real2 flux{};
  for (const MaterialPart& part : parts) {
    const Real mass = part.mass * (part.outflow[side] / part.volume);
    flux = {flux.first + mass, flux.second + mass * part.energy};
  }
  return flux;
}

/// The cells before the remap, ghosts included, material by material.
template <Geometry G>
struct Donors {
  MeshView<G> mesh;
  RecordView paths, records;
  Mixtures mixtures;

  RANKINE_FUNCTION Real purity(Index c) const {
    return records.at(c, DonorRecord<dimension_of<G>>::material);
  }
  /// That of a mixed cell is its largest part's.
  RANKINE_FUNCTION int material(Index c) const { return static_cast<int>(purity(c)); }
  RANKINE_FUNCTION bool is_pure(Index c) const {
    return purity(c) == static_cast<Real>(material(c));
  }

  RANKINE_FUNCTION SweepingCell<G, Real> cell(Index c) const {
    return sweeping_cell(mesh, paths, Batch<Real>{{c}});
  }
};

template <Geometry G>
using SideValues = std::array<Real, MeshView<G>::sides>;

template <Geometry G>
RANKINE_FUNCTION SideValues<G> swept_volumes(const SweepingCell<G, Real>& cell) {
  SideValues<G> volumes;
  RANKINE_UNROLL
  for (int side = 0; side < MeshView<G>::sides; ++side) volumes[side] = cell.swept_volume(side);
  return volumes;
}

/// Divides the volumes that leave a mixed cell among its materials. The cell is treated as a unit
/// cube, in which each material lies behind a plane. Only a part that nearly fills the cell has
/// slopes.
template <Geometry G>
struct MixedFluxes {
  static constexpr int D = dimension_of<G>;
  static constexpr int sides = 2 * D;

  Donors<G> donors;
  RecordView fluxes;

  RANKINE_FUNCTION void operator()(Cell c) const {
    const std::span<MaterialPart> parts = donors.mixtures[c];
    const SweepingCell<G, Real> cell = donors.cell(c.index);
    const Real volume = cell.volume();
    SideValues<G> leaving = swept_volumes(cell);
    std::array<Real3, sides> offsets;
    const Real3x3 per_edge =
        inverse(Real3x3{cell.across(0).in_space(), cell.across(1).in_space(),
                        D == 3 ? cell.across(D - 1).in_space() : Real3{0, 0, 1}});
    RANKINE_UNROLL
    for (int side = 0; side < sides; ++side) {
      leaving[side] =
          is_closed(donors.mesh.across[side][c.index]) ? 0 : greater(leaving[side], Real(0));
      offsets[side] = cell.swept_offset(side).in_space() * per_edge;
    }
    std::array<Real3, 2> normals;
    for (std::size_t p = 0; p < parts.size(); ++p) {
      if (p % 2 == 0)
        normals = interface_normals(c, {parts[p].material, parts[(p + 1) % parts.size()].material});
      parts[p].volume = parts[p].fraction * volume;
      find_shares(p % 2 == 0 ? normals[0] : normals[1], leaving, volume, offsets, parts[p]);
    }
    for (int side = 0; side < sides; ++side) {
      Real sum = 0;
      for (const MaterialPart& part : parts) sum += part.outflow[side];
      for (MaterialPart& part : parts)
        part.outflow[side] = leaving[side] * (sum > 0 ? part.outflow[side] / sum : part.fraction);
    }
    avoid_overdraft(parts);
    for (int side = 0; side < sides; ++side) set_flux(c, side, leaving[side]);
  }

  /// So far the side's flux is what it would be if the largest part filled the cell. That part's
  /// slopes fade out as its share of the side's mass falls to a half, since the neighbour finds
  /// their effect as a difference, which the others' rounding would swamp.
  RANKINE_FUNCTION void set_flux(Cell c, int side, Real leaving) const {
    Real2& flux = fluxes.array(side)[c.index];
    const Real2 sloped = flux;
    flux = flat_flux(donors.mixtures[c], side);
    const int main = donors.material(c.index);
    if (!(flux.first > 0 && Purity::weight(donors.purity(c.index), static_cast<Real>(main)) > 0))
      return;
    for (const MaterialPart& part : donors.mixtures[c]) {
      if (part.material != main) continue;
      const Real mass = part.mass * (part.outflow[side] / part.volume);
      const Real fade = greater(2 * mass / flux.first - 1, Real(0));
      const Real share = part.outflow[side] / leaving;
      flux = {madd(fade, share * sloped.first - mass, flux.first),
              madd(fade, share * sloped.second - mass * part.energy, flux.second)};
    }
  }

  /// Each points out of its material, against the gradient of the nodes' mean volume fractions.
  /// Most cells have two materials, and read their neighbours once for both.
  RANKINE_FUNCTION std::array<Real3, 2> interface_normals(Cell c,
                                                          std::array<int, 2> materials) const {
    std::array<Real3, 2> normals{};
    RANKINE_KEEP_ROLLED
    for (unsigned axes = 0; axes < corners_in<G>; ++axes) {
      const std::array<Real, 2> means = mean_fractions(donors.mesh.node(c.index, axes), materials);
      RANKINE_UNROLL
      for (int axis = 0; axis < D; ++axis) {
        const Real sign = (axes >> axis & 1) != 0 ? -1 : 1;
        normals[0][axis] += sign * means[0];
        normals[1][axis] += sign * means[1];
      }
    }
    return normals;
  }

  RANKINE_FUNCTION std::array<Real, 2> mean_fractions(Index node,
                                                      std::array<int, 2> materials) const {
    struct Neighbour {
      bool is_present;
      Real purity;
      std::span<const MaterialPart> parts;
    };
    const NodeCorners& corners = donors.mesh.node_corners;
    const auto read = [&](const Batch<Real>& entry) {
      const Index cell = cell_of(corners.at(entry).indices[0]);
      return Neighbour{corners.is_present(entry), donors.purity(cell), donors.mixtures[Cell{cell}]};
    };
    std::array<Real, 2> sums{};
    Real count = 0;
    const auto add = [&](int material, Real fraction) {
      if (material == materials[0]) sums[0] += fraction;
      if (material == materials[1]) sums[1] += fraction;
    };
    corners.for_each_entry<NodeCorners::group>(Batch<Real>{{node}}, read,
                                               [&](const Neighbour& cell) {
                                                 if (!cell.is_present) return;
                                                 count += 1;
                                                 if (cell.parts.empty())
                                                   add(static_cast<int>(cell.purity), 1);
                                                 for (const MaterialPart& part : cell.parts)
                                                   add(part.material, part.fraction);
                                               });
    return {sums[0] / count, sums[1] / count};
  }

  /// Sets the part's outflows to its share of a slab at each side. The offsets are in the unit
  /// cube.
  RANKINE_FUNCTION static void find_shares(const Real3& normal, const SideValues<G>& leaving,
                                           Real volume, const std::array<Real3, sides>& offsets,
                                           MaterialPart& part) {
    const bool has_plane = norm(normal) > Real(1e-6);
    const Real level = has_plane ? level_of(normal, part.fraction) : 0;
    // The slab follows the motion along the side, but not for a trace of material, which would be
    // left behind.
    const Real shift = lesser(12 * part.fraction * (1 - part.fraction), Real(1));
    RANKINE_KEEP_ROLLED
    for (int side = 0; side < sides; ++side) {
      part.outflow[side] = part.fraction;
      if (!has_plane || leaving[side] == 0) continue;
      const Real thickness = leaving[side] / volume;
      Real3 low_corner = shift * offsets[side];
      low_corner[side / 2] = side % 2 == 1 ? 1 - thickness : 0;
      Real3 in_slab = normal;
      in_slab[side / 2] *= thickness;
      part.outflow[side] = volume_below(in_slab, level - dot(normal, low_corner));
    }
  }

  /// No material may lose more than it has. What it cannot give comes from what is left of the
  /// others.
  RANKINE_FUNCTION static void avoid_overdraft(std::span<MaterialPart> parts) {
    const auto left_of = [&](const MaterialPart& part) {
      Real left = part.volume;
      for (int side = 0; side < sides; ++side) left -= part.outflow[side];
      return left;
    };
    SideValues<G> gaps{};
    Real all_left = 0;
    for (MaterialPart& part : parts) {
      const Real left = left_of(part);
      for (int side = 0; left < 0 && side < sides; ++side) {
        const Real excess = part.outflow[side] * (left / (left - part.volume));
        part.outflow[side] -= excess;
        gaps[side] += excess;
      }
      all_left += greater(left_of(part), Real(0));
    }
    for (MaterialPart& part : parts) {
      const Real share = greater(left_of(part), Real(0)) / all_left;
      for (int side = 0; side < sides; ++side) part.outflow[side] += share * gaps[side];
    }
  }
};

}  // namespace rankine::remap
