// What leaves each cell through its sides, from limited slopes of ρ and ρe. The fluxes of mixed
// cells and of open boundaries are corrected afterwards.
#pragma once

#include "hydro/physics/flagged.hpp"
#include "hydro/remap/cell_transport.hpp"
#include "hydro/remap/workspace.hpp"

namespace rankine::remap {

/// A cell before the remap, as its neighbours need it. A mixed cell has the densities of its
/// largest part. Only several materials need the last number, which is a Purity.
template <int D>
struct DonorRecord {
  static constexpr int centre = 0, density = D, energy_density = D + 1, material = D + 2,
                       size = D + 3;
};

/// A donor's main material and the weight of its slopes, in one number. That of a pure cell is its
/// material. A mixed cell adds from ¼ to ½, as its weight falls from 1 to 0. So a trace of another
/// material, which round-off may leave or not, changes nothing.
struct Purity {
  /// The weight is zero once the other materials have this share of the volume.
  static constexpr Real most_impurity = 0.05;

  RANKINE_FUNCTION static Real of_mixed_cell(int material, Real fraction) {
    const Real added = (1 + lesser(greater(1 - fraction, Real(0)) / most_impurity, Real(1))) / 4;
    // It is first rounded as it would be for the last material, so that the index does not matter.
    return static_cast<Real>(material) + ((added + max_materials) - max_materials);
  }
  /// A donor's weight in the slopes of a material.
  template <class T>
  RANKINE_FUNCTION static T weight(const T& purity, const T& material) {
    return select(purity < material, T(0),
                  greater(lesser(madd(T(-4), purity - material, T(2)), T(1)), T(0)));
  }
};

/// The mass and the energy that leave through side s are pair s of a cell's flux record.
template <int D>
inline constexpr int flux_record_size = 4 * D;

template <Geometry G>
struct FillDonors {
  static constexpr int D = dimension_of<G>;
  using Donor = DonorRecord<D>;

  MeshView<G> mesh;
  RecordView paths;
  FieldView<Cell, const Real> mass, energy;
  FieldView<Cell, const MaterialId> material;
  bool has_materials;
  RecordView donors;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& cells) const {
    const SweepingCell<G, T> cell([&](unsigned axes) {
      const auto x = paths.gather<0, D>(mesh.nodes(cells, axes)).template vector<D>(0);
      return std::array<Vector<T, D>, 2>{x, x};
    });
    const T density = cells.load(mass) / cell.volume();
    const T energy_density = density * cells.load(energy);
    const auto number = [&](int n) {
      if (n < D) return cell.centre()[n];
      if (n != Donor::material) return n == Donor::density ? density : energy_density;
      return cells.gather([&](Index c) { return static_cast<Real>(material[Cell{c}]); });
    };
    has_materials ? donors.store<Donor::size>(cells, number)
                  : donors.store<Donor::material>(cells, number);
  }
};

template <Geometry G>
struct FindFluxes {
  static constexpr int D = dimension_of<G>;
  using Donor = DonorRecord<D>;

  MeshView<G> mesh;
  RecordView paths, donors, fluxes;
  bool has_materials;  ///< Whether there are several.
  FieldView<Cell, const MaterialId> materials;
  FieldView<Cell, Real> losses;  ///< The share of its volume that each cell loses.
  /// Each cell's volume after the remap. It is Flagged at an interface, where the cell may end up
  /// mixed.
  FieldView<Cell, Real> new_volumes;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& cells) const {
    const auto cell = sweeping_cell(mesh, paths, cells);
    const Outflow<G, T> outflow(cell,
                                [&](int side) { return is_closed(cells.load(mesh.across[side])); });
    cells.store(losses, outflow.lost_share());
    cells.store(new_volumes,
                has_materials
                    ? Flagged<T>::of(outflow.new_volume, !is_inside_material(cells)).stored
                    : outflow.new_volume);
    if (!any(outflow.loss > T(0)))
      return fluxes.store<flux_record_size<D>>(cells, [](int) { return T(0); });

    const auto own = donors.load<0, Donor::material>(cells);
    Slopes<T, D, 2> slopes = fit_slopes(cells, cell, own);
    outflow.limit(slopes, cell, own[Donor::density]);
    fluxes.store<flux_record_size<D>>(cells, [&](int n) {
      return outflow.flux(cell, n / 2, own[Donor::density + n % 2], slopes[n % 2]);
    });
  }

  /// The cells across a side. At a boundary, that is the cell itself.
  template <class T>
  RANKINE_FUNCTION Batch<T> neighbours(const Batch<T>& cells, int side) const {
    return cells.map([&](Index c) {
      const Index across = mesh.across[side][c];
      return across < 0 ? c : cell_of(across);
    });
  }

  template <class T>
  RANKINE_FUNCTION T purity(const Batch<T>& cells) const {
    return donors.gather<Donor::material, 1>(cells)[Donor::material];
  }

  template <class T>
  RANKINE_FUNCTION T material(const Batch<T>& cells) const {
    return cells.gather([&](Index c) { return static_cast<Real>(materials[Cell{c}]); });
  }

  /// Whether the cell is pure, and is beside neither another material nor an open side.
  template <class T>
  RANKINE_FUNCTION auto is_inside_material(const Batch<T>& cells) const {
    const T own = material(cells);
    auto is_inside = purity(cells) == own;
    RANKINE_UNROLL
    for (int side = 0; side < mesh.sides; ++side) {
      is_inside = is_inside && purity(neighbours(cells, side)) == own &&
                  cells.load(mesh.across[side]) > T(first_open_side);
    }
    return is_inside;
  }

  /// A boundary, or a neighbour with another material, counts as equal to the cell.
  template <class T, class Record>
  RANKINE_FUNCTION Slopes<T, D, 2> fit_slopes(const Batch<T>& cells, const SweepingCell<G, T>& cell,
                                              const Record& own) const {
    Slopes<T, D, 2> slopes;
    const T main = has_materials ? material(cells) : T(0);
    const T weight = has_materials ? Purity::weight(purity(cells), main) : T(1);
    RANKINE_UNROLL
    for (int side = 0; side < mesh.sides; ++side) {
      const Batch<T> others = neighbours(cells, side);
      const auto theirs = donors.gather<0, Donor::material>(others);
      auto differences =
          theirs.template vector<2>(Donor::density) - own.template vector<2>(Donor::density);
      if (has_materials)
        differences = differences * (weight * Purity::weight(purity(others), main));
      const auto is_outer = cells.load(mesh.across[side]) < T(0);
      const auto to_mirror_image = cell.to_mirror_image(side);
      const auto offset = Vector<T, D>::of(
          [&](int i) { return select(is_outer, to_mirror_image[i], theirs[i] - own[i]); });
      slopes.add_neighbour(offset, differences);
    }
    slopes.fit();
    return slopes;
  }
};

}  // namespace rankine::remap
