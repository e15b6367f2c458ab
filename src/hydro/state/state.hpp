#pragma once

#include "hydro/cell_physics.hpp"
#include "hydro/state/host_state.hpp"
#include "hydro/state/observed.hpp"
#include "mesh/group.hpp"

namespace rankine {

/// The fields of fields.hpp in a queue's memory, and the constants that the cells need with them.
struct State : StateFields<Field> {
  /// `support` is the part of gravity that the boundaries hold up.
  State(const Queue& run_queue, const Mesh& mesh, const Problem& problem, const HostState& host,
        const Point& support);

  HostState to_host() const;
  /// A copy on the same queue, which output may remap. It keeps no accounts.
  State copy() const;
  /// Where a kernel adds up work or energy. For a copy it is empty.
  ArrayView<double> account(const NumArray<double>& sums) const {
    return is_copy ? ArrayView<double>() : sums.write();
  }

  Positions positions() const { return {position.read(), velocity.read(), lag}; }
  Observed observed() const {
    return {positions(),
            material.read(),
            mass.read(),
            energy.read(),
            {part_starts.read(), parts.read()},
            materials.read()};
  }
  CellParameters cell_parameters(Real dt) const {
    return {{first_material, materials.data(), materials.size()},
            scheme,
            1 / scheme.cfl,
            dt,
            tangling_limit,
            norm(supported_gravity)};
  }
  /// For each cell, on the host, whether it is of a solid.
  std::vector<bool> solid_cells() const;
  Mixtures mixtures() const { return {part_starts.read(), parts.write()}; }
  /// Call this before several materials are first remapped.
  void start_mixing();
  /// Call this whenever the parts have been replaced.
  void find_mixed_cells();
  /// For the profile: the bytes of a pass that reads and writes each mixed cell's parts, which are
  /// mostly two, and moves this many other numbers for the cell.
  double mixed_bytes(int numbers) const {
    return (4.0 * sizeof(MaterialPart) + 1.0 * sizeof(Real) * numbers) * mixed_cells.size();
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
  /// The time for which the fused cycle has yet to move the stored positions. A flush makes it
  /// zero.
  Real lag = 0;
  bool is_copy = false;
  /// The corners of a ring have unequal shares of its mass. Gravity needs modes 1 to 3 of those
  /// shares.
  std::vector<Field<Cell, Real>> mass_modes;
  /// With supported gravity g, each cell's recent acceleration and last velocity along it, over g.
  Field<Cell, Real> fall, fall_velocity;

  bool has_mixed_cells = false;  ///< Whether several materials are being remapped.
  /// The parts of the mixed cells, and where each cell's parts start. Only a remap fills these.
  NumArray<Index> part_starts;
  NumArray<MaterialPart> parts;
  Group<Cell> mixed_cells;
  Index most_parts = 0;  ///< The most that any cell on any rank has.
  // lagrange/mixed_cells.hpp sets these three before each step.
  Field<Cell, Real> mixed_pressure;
  Field<Cell, Real> mixed_sound_speed_squared;    ///< This sets the viscosity.
  Field<Cell, Real> mixed_fastest_speed_squared;  ///< This limits the step. It is 0 in a pure cell.

  /// A fluid's is finite only while an automatic mesh is still Lagrangian.
  Real tangling_limit = std::numeric_limits<Real>::infinity();
  Real solid_tangling_limit = tangling_limit;
};

/// The exact sum of all ranks' elements. Collective.
double sum_over_ranks(const Communicator& comm, const NumArray<double>& array);

}  // namespace rankine
