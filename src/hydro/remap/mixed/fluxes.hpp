#pragma once

#include "hydro/remap/cell_fluxes.hpp"
#include "hydro/remap/mixed/interface_plane.hpp"

namespace rankine::remap {

/// The cells before the remap, ghosts included, material by material.
template <Geometry G>
struct Donors {
  MeshView<G> mesh;
  RecordView paths, records;
  Mixtures mixtures;

  /// It is `mixed_donor` for a mixed cell.
  RANKINE_FUNCTION int material(Index c) const {
    return static_cast<int>(records.at(c, DonorRecord<dimension_of<G>>::material));
  }

  RANKINE_FUNCTION Real fraction(Index c, int wanted) const {
    if (material(c) != mixed_donor) return material(c) == wanted ? 1 : 0;
    for (const MaterialPart& part : mixtures[Cell{c}]) {
      if (part.material == wanted) return part.fraction;
    }
    return 0;
  }

  RANKINE_FUNCTION SweepingCell<G, Real> cell(Index c) const { return {mesh, paths, {{c}}}; }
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
/// cube, in which each material lies behind a plane. Each material has one density and one energy.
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
        inverse(Real3x3{cell.start[1].in_space(), cell.start[2].in_space(),
                        D == 3 ? cell.start[1 << (D - 1)].in_space() : Real3{0, 0, 1}});
    RANKINE_UNROLL
    for (int side = 0; side < sides; ++side) {
      leaving[side] =
          donors.mesh.across(c.index, side) == closed_side ? 0 : greater(leaving[side], Real(0));
      offsets[side] = Real(0.5) * cell.swept_offset(side).in_space() * per_edge;
    }
    for (MaterialPart& part : parts) {
      part.volume = part.fraction * volume;
      find_shares(interface_normal(c, part.material), leaving, volume, offsets, part);
    }
    for (int side = 0; side < sides; ++side) {
      Real sum = 0;
      for (const MaterialPart& part : parts) sum += part.outflow[side];
      for (MaterialPart& part : parts)
        part.outflow[side] = leaving[side] * (sum > 0 ? part.outflow[side] / sum : part.fraction);
    }
    avoid_overdraft(parts);
    for (int side = 0; side < sides; ++side) {
      Real2 flux{};
      for (const MaterialPart& part : parts) {
        const Real mass = part.mass * (part.outflow[side] / part.volume);
        flux = {flux.first + mass, flux.second + mass * part.energy};
      }
      fluxes.array(side)[c.index] = flux;
    }
  }

  /// It points out of the material, against the gradient of the nodes' mean volume fractions.
  RANKINE_FUNCTION Real3 interface_normal(Cell c, int material) const {
    Real3 normal{};
    for (unsigned axes = 0; axes < corners_in<G>; ++axes) {
      Real sum = 0;
      Real count = 0;
      const Batch<Real> node{{donors.mesh.node(c.index, axes)}};
      donors.mesh.for_each_corner(node, [&](const Batch<Real>& corner, bool present) {
        if (!present) return;
        sum += donors.fraction(cell_of(corner.indices[0]), material);
        count += 1;
      });
      for (int axis = 0; axis < D; ++axis)
        normal[axis] += ((axes >> axis & 1) != 0 ? -sum : sum) / count;
    }
    return normal;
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
