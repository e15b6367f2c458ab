// What crosses the boundaries of an Eulerian mesh.
#pragma once

#include "hydro/boundary/host/layout.hpp"
#include "hydro/models/moving_cell.hpp"
#include "hydro/remap/gather.hpp"

namespace rankine::remap {

/// Sets the flux of each open side through which material enters, as a negative one, and counts the
/// energy that crosses. Mass crosses with the velocity of its node.
template <Geometry G>
struct CrossOpenSides {
  static constexpr int D = dimension_of<G>;

  MeshView<G> mesh;
  ArrayView<const Cell> open_cells;
  ArrayView<const Inflow> inflows;
  RecordView paths, donors, fluxes;
  ArrayView<double> energy_in;  ///< What has entered each of the cells so far.

  RANKINE_FUNCTION void operator()(Index i) const {
    const Index c = open_cells[i].index;
    const SweepingCell<G, Real> cell(mesh, paths, {{c}});
    RANKINE_UNROLL
    for (int side = 0; side < mesh.sides; ++side) {
      const Index across = mesh.across(c, side);
      if (across >= closed_side) continue;
      Real2& flux = fluxes.array(side)[c];
      const Real swept = cell.swept_volume(side);
      if (swept < 0 && across == outflow_side)
        flux = {swept * donors.at(c, DonorRecord<D>::density),
                swept * donors.at(c, DonorRecord<D>::energy_density)};
      if (swept < 0 && across <= first_inflow) {
        const Inflow& inflow = inflows[first_inflow - across];
        flux = {swept * inflow.density, swept * inflow.density * inflow.energy};
      }
      energy_in[i] -= flux.second + flux.first * kinetic_energy(c, side);
    }
  }

  /// Per unit mass that crosses the side.
  RANKINE_FUNCTION Real kinetic_energy(Index c, int side) const {
    Real sum = 0;
    for (unsigned axes = 0; axes < mesh.corners; ++axes) {
      if (static_cast<int>(axes >> side / 2 & 1) != side % 2) continue;
      const auto u = paths.gather<PathRecord<D>::velocity, D>(Batch<Real>{{mesh.node(c, axes)}})
                         .template vector<D>(PathRecord<D>::velocity);
      sum += share_of_side(mesh, paths, c, side, axes) * inner(u, u) / 2;
    }
    return sum;
  }
};

/// A cell of a flushed state, as the coming step will find it at its middle.
template <Geometry G>
struct MidstepCells {
  MeshView<G> mesh;
  NodeVectors position, velocity;
  FieldView<Cell, const MaterialId> material;
  FieldView<Cell, const Real> mass, energy;
  Mixtures mixtures;
  EosTable materials;
  Real dt;

  RANKINE_FUNCTION CellPressure<Real> pressure(Cell c) const {
    auto x = mesh.gather(position, c);
    const auto u = mesh.gather(velocity, c);
    RANKINE_UNROLL
    for (int k = 0; k < mesh.corners; ++k) x[k] = madd(dt / 2, u[k], x[k]);
    const CellState<Real> state{
        static_cast<Real>(material[c]), mass[c], 1 / mass[c], energy[c], 0, 0};
    return mixture_pressure(MovingCell<G, Real>(x, to_modes(u)).motion, state, mixtures[c],
                            materials, dt);
  }
};

/// An outflow face pushes back with the pressure that its cell will have at the middle of the step.
/// That alone would leave the face's velocity as it is, and a wave would be reflected as from a
/// wall. So the acoustic pressure ρc Δu is added, which draws the face towards the velocity of its
/// cell.
template <Geometry G>
struct OutflowPressures {
  static constexpr int D = dimension_of<G>;

  MidstepCells<G> cells;
  ArrayView<const BoundaryFace> faces;
  Real3 gravity;
  ArrayView<Real> pressures;  ///< There is one for each corner of each face.

  RANKINE_FUNCTION void operator()(Index f) const {
    if (!faces[f].is_outflow) return;
    const Cell c = faces[f].cell;
    const CellPressure<Real> gas = cells.pressure(c);
    const auto mean = [&](const NodeVectors& field) {
      return Real(1.0 / corners_in<G>) * to_modes(cells.mesh.gather(field, c))[0];
    };
    const Real3 velocity = mean(cells.velocity);
    const Real3 centre = mean(cells.position);
    FacePoints offsets{};
    FacePoints velocities{};
    for (int k = 0; k < 4; ++k) {
      offsets[k] = vector_cast<double>(cells.position[faces[f].corners[k]] - centre);
      velocities[k] = vector_cast<double>(cells.velocity[faces[f].corners[k]] - velocity);
    }
    const auto outward =
        static_cast<Real>(dot(face_centre(D, velocities), normalized(face_area(D, offsets))));
    for (int k = 0; k < corner_count(D - 1); ++k) {
      const Real hydrostatic = dot(gravity, vector_cast<Real>(centre_of_pressure(D, offsets, k)));
      pressures[f * corner_count(D - 1) + k] =
          gas.pressure + gas.density * (gas.sound.speed * outward + hydrostatic);
    }
  }
};

}  // namespace rankine::remap
