// What leaves each cell through its sides, from limited slopes of ρ and ρe. The fluxes of mixed
// cells and of open boundaries are corrected afterwards.
#pragma once

#include <limits>

#include "hydro/physics/mixture.hpp"
#include "hydro/remap/slopes.hpp"
#include "hydro/remap/sweep.hpp"

namespace rankine::remap {

/// A cell before the remap, as its neighbours need it. Only several materials need the last number.
template <int D>
struct DonorRecord {
  static constexpr int centre = 0, density = D, energy_density = D + 1, material = D + 2,
                       size = D + 3;
};
/// This is the material of a mixed donor.
inline constexpr int mixed_donor = -1;

/// The mass and the energy that leave through side s are pair s of a cell's flux record.
template <int D>
inline constexpr int flux_record_size = 4 * D;

template <Geometry G>
struct FillDonors {
  static constexpr int D = dimension_of<G>;
  using Donor = DonorRecord<D>;

  MeshView<G> mesh;
  RecordView paths;
  const Real *mass, *energy;
  const MaterialId* material;
  Mixtures mixtures;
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
      return cells.gather([&](Index c) {
        return static_cast<Real>(mixtures[Cell{c}].empty() ? material[c] : mixed_donor);
      });
    };
    mixtures.starts != nullptr ? donors.store<Donor::size>(cells, number)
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
  Real* losses;        ///< The share of its volume that each cell loses.
  /// Each cell's volume after the remap. It has a minus sign at an interface, where the cell may
  /// end up mixed.
  Real* new_volumes;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& cells) const {
    const SweepingCell<G, T> cell(mesh, paths, cells);
    const auto own = donors.load<0, Donor::material>(cells);
    const T material =
        has_materials ? donors.load<Donor::material, 1>(cells)[Donor::material] : T(0);
    T sign = select(material < T(0), T(-1), T(1));

    Slopes<T, D, 2> slopes;
    std::array<T, 2 * D> leaving;
    const T volume = cell.volume();
    T new_volume = volume;
    RANKINE_UNROLL
    for (int side = 0; side < mesh.sides; ++side) {
      const T code = cells.load(mesh.across(side));
      const T swept = select(code == T(closed_side), T(0), cell.swept_volume(side));
      leaving[side] = greater(swept, T(0));
      new_volume = new_volume - swept;

      // A boundary, or a neighbour with another material, counts as equal to the cell.
      const auto others = cells.map([&](Index c) {
        return mesh.across(c, side) < 0 ? c : mesh.across(c, side) / max_corners;
      });
      const auto theirs = donors.gather<0, Donor::material>(others);
      auto differences =
          theirs.template vector<2>(Donor::density) - own.template vector<2>(Donor::density);
      if (has_materials) {
        const auto same = donors.gather<Donor::material, 1>(others)[Donor::material] == material;
        differences = differences * select(same, T(1), T(0));
        sign = select(same && code > T(first_inflow), sign, T(-1));
      }
      slopes.add_neighbour(Vector<T, D>::of([&](int i) {
                             return select(code < T(0),
                                           T(side % 2 == 1 ? 2 : -2) * cell.start[1 << side / 2][i],
                                           theirs[i] - own[i]);
                           }),
                           differences);
    }
    slopes.fit();

    // The limit holds at every side, and for the mean of what stays.
    auto moment = Vector<T, D>::zero();
    T loss(0);
    RANKINE_UNROLL
    for (int side = 0; side < mesh.sides; ++side) {
      slopes.reach(cell.swept_offset(side));
      moment = add_scaled(leaving[side], cell.swept_offset(side), moment);
      loss = loss + leaving[side];
    }
    slopes.reach(moment * (T(1) / (loss - volume)));
    slopes.limit();

    fluxes.store<flux_record_size<D>>(cells, [&](int n) {
      return leaving[n / 2] *
             inner(slopes[n % 2], cell.swept_offset(n / 2), own[Donor::density + n % 2]);
    });
    const T infinity(std::numeric_limits<Real>::infinity());
    cells.store(losses,
                select(volume > T(0) && new_volume < infinity, loss * (T(1) / volume), infinity));
    cells.store(new_volumes, sign * new_volume);
  }
};

}  // namespace rankine::remap
