#pragma once

#include <memory>

#include "hydro/boundary/boundaries.hpp"
#include "hydro/lagrange/time_step.hpp"
#include "hydro/state/state.hpp"
#include "mesh/topology.hpp"

namespace rankine {

/// A way to advance the state by one time step. plain_cycle.cpp has the simple way, and
/// fused_cycle.hpp the fast one.
class Cycle {
 public:
  virtual ~Cycle() = default;

  /// The largest step rate of this rank's cells at time zero, from which the first step is chosen.
  virtual Real initial_step_rate() = 0;

  /// Call this just before `advance`. A cycle that defers its energy update makes it here, so the
  /// energies have then reached the end of the last step, and the nodes have not moved on.
  virtual void begin(Real /*dt*/) {}
  /// If the step breaks down, the positions, velocities and energies remain those of its start.
  virtual void advance(TimeStep& step) = 0;

  /// Completes the updates that `advance` has deferred, so that the state can be read. The run
  /// continues to the same bits whether or not this is called.
  virtual void flush() {}

  /// After a flush, frees the memory that only a step needs, until the next one.
  virtual void release_work_arrays() {}
};

enum class ForceAssembly { gather, atomic };

/// A Model is one of those in hydro/models/. Both functions are collective.
template <class Model>
std::unique_ptr<Cycle> make_plain_cycle(Topology& topology, State& state, Boundaries& boundaries,
                                        ForceAssembly assembly);
template <class Model, bool Storing>
std::unique_ptr<Cycle> make_fused_cycle(Topology& topology, State& state, Boundaries& boundaries);

}  // namespace rankine
