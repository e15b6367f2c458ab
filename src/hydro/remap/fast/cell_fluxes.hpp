// What leaves each cell through its sides, from limited slopes of ρ and ρe. The fluxes of mixed
// cells and of open boundaries are corrected afterwards.
#pragma once

#include <limits>

#include "hydro/physics/mixture.hpp"
#include "hydro/remap/slopes.hpp"
#include "hydro/remap/sweep.hpp"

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

/// The most of a cell that may leave it in one move.
inline constexpr double most_in_move = 0.9;
/// A cell in a closing gap is crushed without losing anything. At a quarter of its volume it
/// reports this loss, which makes a remap due and still allows it in one move.
inline constexpr double crushed_loss = 0.895;

template <Geometry G>
struct FillDonors {
  static constexpr int D = dimension_of<G>;
  using Donor = DonorRecord<D>;

  MeshView<G> mesh;
  RecordView paths;
  const Real *mass, *energy;
  const MaterialId* material;
  bool has_materials;
  RecordView donors;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& cells) const {
    Shape<T, D> x;
    RANKINE_UNROLL
    for (int axes = 0; axes < mesh.corners; ++axes)
      x[axes] = paths.gather<0, D>(mesh.nodes(cells, axes)).template vector<D>(0);
    x = shape_of<T, D>(x);
    const T density = cells.load(mass) / volume_of<G, T>(x);
    const T energy_density = density * cells.load(energy);
    const auto number = [&](int n) {
      if (n < D) return x[0][n];
      if (n != Donor::material) return n == Donor::density ? density : energy_density;
      return cells.gather([&](Index c) { return static_cast<Real>(material[c]); });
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
  const MaterialId* materials;
  Real* losses;  ///< The share of its volume that each cell loses.
  /// Each cell's volume after the remap. It has a minus sign at an interface, where the cell may
  /// end up mixed.
  Real* new_volumes;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& cells) const {
    const SweepingCell<G, T> cell(mesh, paths, cells);
    const T volume = cell.volume();
    T new_volume = volume;
    std::array<T, 2 * D> leaving;
    T loss(0);
    RANKINE_UNROLL
    for (int side = 0; side < mesh.sides; ++side) {
      const auto is_closed = cells.load(mesh.across(side)) == T(closed_side);
      const T swept = select(is_closed, T(0), cell.swept_volume(side));
      leaving[side] = greater(swept, T(0));
      new_volume = new_volume - swept;
      loss = loss + leaving[side];
    }
    const T infinity(std::numeric_limits<Real>::infinity());
    const T share =
        greater(loss * (T(1) / volume), select(T(4) * volume < new_volume, T(crushed_loss), T(0)));
    cells.store(losses, select(volume > T(0) && new_volume < infinity, share, infinity));
    cells.store(new_volumes, has_materials ? interface_sign(cells) * new_volume : new_volume);

    if (!any(loss > T(0)))
      return fluxes.store<flux_record_size<D>>(cells, [](int) { return T(0); });

    // The limit holds at every side, and for the mean of what stays.
    const auto own = donors.load<0, Donor::material>(cells);
    Slopes<T, D, 2> slopes = fit_slopes(cells, cell, own);
    auto moment = Vector<T, D>::zero();
    RANKINE_UNROLL
    for (int side = 0; side < mesh.sides; ++side) {
      slopes.reach(cell.swept_offset(side));
      moment = add_scaled(leaving[side], cell.swept_offset(side), moment);
    }
    slopes.reach(moment * (T(1) / (loss - volume)));
    // Beside a vacuum ρ could fall to nothing where ρe does not, and e would explode.
    slopes.bound_fall(0, T(0.5) * own[Donor::density]);
    slopes.limit();

    fluxes.store<flux_record_size<D>>(cells, [&](int n) {
      return leaving[n / 2] *
             inner(slopes[n % 2], cell.swept_offset(n / 2), own[Donor::density + n % 2]);
    });
  }

  /// The cells across a side. At a boundary, that is the cell itself.
  template <class T>
  RANKINE_FUNCTION Batch<T> neighbours(const Batch<T>& cells, int side) const {
    return cells.map([&](Index c) {
      const Index across = mesh.across(c, side);
      return across < 0 ? c : cell_of(across);
    });
  }

  template <class T>
  RANKINE_FUNCTION T purity(const Batch<T>& cells) const {
    return donors.gather<Donor::material, 1>(cells)[Donor::material];
  }

  template <class T>
  RANKINE_FUNCTION T material(const Batch<T>& cells) const {
    return cells.gather([&](Index c) { return static_cast<Real>(materials[c]); });
  }

  /// It is −1 for a cell that is mixed, or is beside another material or an open side, and
  /// otherwise 1.
  template <class T>
  RANKINE_FUNCTION T interface_sign(const Batch<T>& cells) const {
    const T own = material(cells);
    auto is_inside = purity(cells) == own;
    RANKINE_UNROLL
    for (int side = 0; side < mesh.sides; ++side) {
      is_inside = is_inside && purity(neighbours(cells, side)) == own &&
                  cells.load(mesh.across(side)) > T(first_open_side);
    }
    return select(is_inside, T(1), T(-1));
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
      const auto is_outer = cells.load(mesh.across(side)) < T(0);
      const auto to_mirror_image = cell.start[1 << side / 2] * T(side % 2 == 1 ? 2 : -2);
      const auto offset = Vector<T, D>::of(
          [&](int i) { return select(is_outer, to_mirror_image[i], theirs[i] - own[i]); });
      slopes.add_neighbour(offset, differences);
    }
    slopes.fit();
    return slopes;
  }
};

}  // namespace rankine::remap
