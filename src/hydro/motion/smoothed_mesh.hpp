#pragma once

#include "hydro/motion/drift.hpp"
#include "hydro/motion/moves.hpp"
#include "hydro/motion/pace.hpp"
#include "hydro/motion/rezone.hpp"

namespace rankine::motion {

/// The middle stage, ALE: the nodes follow the flow, and are smoothed where it distorts the cells.
/// Everything is collective.
class SmoothedMesh {
 public:
  SmoothedMesh(Core& core, const remap::Layout& layout, Remap& remap, const Drift& drift);

  /// Whether the mesh is poor enough to be worth a remap.
  bool is_distorted() const;

  /// Aims at a smoother mesh. Returns whether one remap can reach it.
  bool aim_at_smoother(Pace pace);

  /// Call this before a step that is to be taken back.
  void note_start_of_step() const;
  /// Aims at the start of the step, smoothed once. That holds the mesh against the flow.
  void aim_at_start_of_step();

  /// Moves to where it has last aimed.
  Outcome move();

 private:
  void aim(Pace pace, int sweeps);

  Core& core_;
  Remap& remap_;
  const Drift& drift_;
  Rezone rezone_;
  Field<Node, Real3> target_;
  Real loss_ = 0;  ///< The result of the sweep to the target.
};

}  // namespace rankine::motion
