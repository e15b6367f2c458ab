#pragma once

#include "hydro/motion/drift.hpp"
#include "hydro/motion/pace.hpp"
#include "hydro/motion/rezone.hpp"

namespace rankine::motion {

/// The middle stage, ALE: the nodes follow the flow, and are smoothed where it distorts the cells.
/// Everything is collective, and needs a flushed state. `dt` is the last step.
class SmoothedMesh {
 public:
  SmoothedMesh(const State& state, const Moves& moves, const Drift& drift);

  /// Whether the mesh is poor enough to be worth a remap.
  bool is_distorted(const State& state) const;

  /// Aims at a smoother mesh. Returns whether one remap can reach it.
  bool aim_at_smoother(const State& state, Pace pace, double dt);

  /// Call this before a step that is to be taken back.
  void note_start_of_step(const State& state) const { copy_own(state.position, target_); }
  /// Aims at the start of the step, smoothed once. That holds the mesh against the flow.
  void aim_at_start_of_step(const State& state, double dt);

  /// Moves to where it has last aimed.
  Outcome move(State& state) const;

 private:
  void aim(const State& state, Pace pace, int sweeps, double dt);

  Moves moves_;
  const Drift& drift_;
  Rezone rezone_;
  Field<Node, Real3> target_;
  Real loss_ = 0;  ///< The result of the sweep to the target.
};

}  // namespace rankine::motion
