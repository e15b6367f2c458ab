#pragma once

#include <optional>

#include "hydro/motion/drift.hpp"
#include "hydro/motion/moves.hpp"
#include "hydro/motion/pace.hpp"

namespace rankine::motion {

/// The last stage: the nodes return to their initial positions every few steps. Everything is
/// collective.
class EulerianMesh {
 public:
  EulerianMesh(Core& core, Remap& remap, const Drift& drift)
      : core_(core), remap_(remap), drift_(drift) {}

  /// Makes the first return of a mesh that has followed the flow, unless the way is blocked. In a
  /// slow flow it goes only a part of the way, and sets `Progress::is_returning`.
  Outcome try_first_return(Pace pace);

  /// It may shorten the next step. After the `last` step, the mesh always returns.
  Outcome return_if_due(const TimeStep& step, bool last);

  /// Returns the state that a return would give, if that succeeds, and restores the `present` one.
  std::optional<HostState> preview(const HostState& present);

 private:
  remap::NodeVectors home() const { return drift_.follow(remap_.initial_position()); }

  Core& core_;
  Remap& remap_;
  const Drift& drift_;
};

}  // namespace rankine::motion
