#pragma once

#include "hydro/cell_physics.hpp"
#include "hydro/physics/mixture.hpp"
#include "hydro/state/host_state.hpp"
#include "mesh/field.hpp"
#include "mesh/group.hpp"

namespace rankine {

/// The fields of fields.hpp in a queue's memory, and the constants that the cells need with them.
struct State : StateFields<Field> {
  /// `support` is the part of gravity that the boundaries hold up.
  State(const Queue& run_queue, const Mesh& mesh, const Problem& problem, const HostState& host,
        const Point& support);

  HostState to_host() const;
  void copy_from(const HostState& host);
  CellParameters cell_parameters(Real dt) const {
    return {{first_material, materials.data(), materials.size()},
            scheme,
            1 / scheme.cfl,
            dt,
            tangling_limit,
            norm(supported_gravity)};
  }
  Mixtures mixtures() const {
    return {part_starts.size() > 0 ? part_starts.data() : nullptr, parts.data()};
  }

  ItemRange<Node> nodes() const { return {position.size()}; }
  ItemRange<Cell> cells() const { return {mass.size()}; }

  Queue queue;
  /// The nodes that repeat another across a periodic boundary. Sums over the nodes leave them out.
  Group<Node> periodic_copies;
  Geometry geometry;
  Real3 gravity;
  Real3 supported_gravity;
  bool has_strength;
  bool can_tear;               ///< Whether any material has a greatest tension.
  bool heats_by_plastic_work;  ///< Whether any solid takes its temperature from `plastic_work`.
  Scheme scheme;
  Eos first_material;
  NumArray<Eos> materials;
  NumArray<Strength> strengths;
  Real time = 0;  ///< That of the step's start.
  Real last_dt = 0;
  /// The corners of a ring have unequal shares of its mass. Gravity needs modes 1 to 3 of those
  /// shares.
  std::vector<Field<Cell, Real>> mass_modes;
  /// With supported gravity g, each cell's recent acceleration and last velocity along it, over g.
  Field<Cell, Real> fall, fall_velocity;

  bool has_mixed_cells = false;  ///< Whether several materials are being remapped.
  /// The parts of the mixed cells, and where each cell's parts start. Only a remap fills these.
  NumArray<Index> part_starts;
  NumArray<MaterialPart> parts;
  // The remap sets these three for the mixed cells, before each step.
  Field<Cell, Real> mixed_pressure;
  Field<Cell, Real> mixed_sound_speed_squared;    ///< This sets the viscosity.
  Field<Cell, Real> mixed_fastest_speed_squared;  ///< This limits the step. It is 0 in a pure cell.

  /// It is finite only while an automatic mesh is still Lagrangian.
  Real tangling_limit = std::numeric_limits<Real>::infinity();
};

/// The exact sum of all ranks' elements. Collective.
double sum_over_ranks(const Communicator& comm, const NumArray<double>& array);

}  // namespace rankine
