// What crosses the boundaries of an Eulerian mesh.
#pragma once

#include "hydro/boundary/open/crossing.hpp"
#include "hydro/remap/fast/gather.hpp"

namespace rankine::remap {

/// Whether material may cross one of a cell's outer sides.
template <Geometry G>
struct IsOpen {
  CellTable across;

  RANKINE_FUNCTION bool operator()(Cell c) const {
    Index least = 0;
    for (int side = 0; side < MeshView<G>::sides; ++side)
      least = lesser(across[side][c.index], least);
    return least <= free_side;
  }
};

/// Sets the flux of each open side through which material enters, as a negative one, and counts the
/// energy that crosses. Mass crosses with the velocity of its node.
template <Geometry G>
struct CrossOpenSides {
  static constexpr int D = dimension_of<G>;

  MeshView<G> mesh;
  ArrayView<const Crossing> crossings;
  RecordView paths, fluxes;
  FieldView<Cell, const Real> mass, energy;
  ArrayView<double> energy_in;  ///< What has entered each of the cells so far, unless it is empty.

  RANKINE_FUNCTION void operator()(Member<Cell> open) const {
    const Index c = open.item.index;
    const auto cell = sweeping_cell(mesh, paths, Batch<Real>{{c}});
    RANKINE_UNROLL
    for (int side = 0; side < mesh.sides; ++side) {
      const Index across = mesh.across[side][c];
      if (across > free_side) continue;
      Real2& flux = fluxes.array(side)[c];
      const Real swept = cell.swept_volume(side);
      if (swept < 0 && across <= first_open_side) {
        const Crossing& entering = crossings[first_open_side - across];
        const Real own_mass = mass[Cell{c}] * (swept / cell.volume());
        flux = entering.material == Crossing::own_contents
                   ? Real2{own_mass, own_mass * energy[Cell{c}]}
                   : Real2{swept * entering.density, swept * entering.energy_density};
      }
      if (energy_in.size() > 0)
        energy_in[open.place] -= flux.second + flux.first * kinetic_energy(c, side);
    }
  }

  /// Per unit mass that crosses the side.
  RANKINE_FUNCTION Real kinetic_energy(Index c, int side) const {
    Real sum = 0;
    for (unsigned axes = 0; axes < mesh.corners; ++axes) {
      if (static_cast<int>(axes >> side / 2 & 1) != side % 2) continue;
      const auto u = paths.gather<PathRecord<D>::velocity, D>(Batch<Real>{{mesh.node(c, axes)}})
                         .template vector<D>(PathRecord<D>::velocity);
      sum += share_of_side(mesh, paths, c, side, axes) * dot(u, u) / 2;
    }
    return sum;
  }
};

}  // namespace rankine::remap
