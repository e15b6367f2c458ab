#pragma once

#include <optional>

#include "hydro/lagrange/cycle.hpp"
#include "hydro/motion/drift.hpp"
#include "hydro/motion/pace.hpp"
#include "hydro/progress.hpp"

namespace rankine::motion {

/// The last stage: the nodes return to their initial positions every few steps. Everything is
/// collective.
class EulerianMesh {
 public:
  EulerianMesh(const Moves& moves, const Drift& drift, Progress& progress)
      : moves_(moves), drift_(drift), progress_(progress) {}

  /// Makes the first return of a flushed mesh that has followed the flow, unless the way is
  /// blocked. In a slow flow it goes only a part of the way, and sets `Progress::is_returning`.
  Outcome try_first_return(State& state, Pace pace);

  /// It may shorten the next step. After the `last` step, the mesh always returns.
  Outcome return_if_due(State& state, Cycle& cycle, const TimeStep& step, bool last);

  /// The state that a return would give, if that succeeds.
  std::optional<HostState> returned(const State& state) const;

 private:
  NodeVectors home(const State& state) const {
    return drift_.follow(state, moves_.work.topology.initial_positions());
  }

  Moves moves_;
  const Drift& drift_;
  Progress& progress_;
};

}  // namespace rankine::motion
