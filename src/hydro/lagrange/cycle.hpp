#pragma once

#include <memory>

#include "hydro/boundary/boundaries.hpp"
#include "hydro/lagrange/time_step.hpp"
#include "hydro/state/state.hpp"

namespace rankine {

/// A way to advance the state by one time step. plain_cycle.cpp has the simple way, and
/// fused_cycle.hpp the fast one.
class Cycle {
 public:
  virtual ~Cycle() = default;

  /// The largest step rate of this rank's cells at time zero, from which the first step is chosen.
  virtual Real initial_step_rate() = 0;

  /// If the step breaks down, the positions, velocities and energies remain those of its start.
  virtual void advance(TimeStep& step) = 0;

  /// Completes the updates that `advance` has deferred, so that the state can be read. The run
  /// continues to the same bits whether or not this is called.
  virtual void flush() {}

  /// After a flush, returns to the system the host memory that only a step needs.
  virtual void release_work_arrays() {}

  /// The time for which the nodes have yet to move at their velocities, until the next flush. If it
  /// is not zero, the cells' energies are still those of the last step's start.
  virtual Real pending_drift() const { return 0; }
};

enum class ForceAssembly { gather, atomic };

/// A Model is one of those in hydro/models/. Both functions are collective.
template <class Model>
std::unique_ptr<Cycle> make_plain_cycle(const Mesh& mesh, State& state, Boundaries& boundaries,
                                        ForceAssembly assembly);
template <class Model, bool Storing>
std::unique_ptr<Cycle> make_fused_cycle(const Mesh& mesh, State& state, Boundaries& boundaries);

}  // namespace rankine
