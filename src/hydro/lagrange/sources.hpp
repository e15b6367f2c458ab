#pragma once

#include "hydro/state/state.hpp"
#include "mesh/topology.hpp"

namespace rankine {

/// The energy that comes from outside the material: the work of gravity, and the heat of the
/// Taylor-Green vortex. Half of each comes before a step and half after it, which keeps the scheme
/// second order.
class Sources {
 public:
  /// Collective.
  Sources(const Problem& problem, Topology& topology, const Queue& queue);

  /// Whether `add_half` needs a flushed state.
  bool heats_cells() const { return heats_cells_; }
  void add_half(const State& state, Real dt) const;

  /// What they have added since this object was made. Collective.
  double work() const {
    return sum_over_ranks(mesh_.comm, heat_) + sum_over_ranks(mesh_.comm, gravity_work_);
  }

 private:
  const Mesh& mesh_;
  bool heats_cells_;
  CornerNodes nodes_;
  Field<Cell, double> heat_;
  Field<Node, double> gravity_work_;
};

}  // namespace rankine
