#pragma once

#include "hydro/motion/rezone/staying_nodes.hpp"
#include "hydro/remap/remap.hpp"

namespace rankine::motion {

/// Finds better positions for the nodes, by Winslow's equations. Everything is collective.
class Rezone {
 public:
  Rezone(const State& state, remap::Workspace& work, Boundaries& boundaries);

  /// The least q of all corners of the present fluid cells. See rezone/distortion.hpp.
  Real least_quality(const State& state) const;

  remap::StayingNodes staying() const { return {boundary_indices_.read()}; }

  /// Applies that many Jacobi sweeps to positions that are near the present ones.
  void smooth(const State& state, const Field<Node, Real3>& positions, int sweeps) const;

 private:
  remap::Workspace& work_;
  Boundaries& boundaries_;
  Field<Node, Index> boundary_indices_;
  NumArray<Real3x3> along_walls_;
  NumArray<Real3x3> along_initial_walls_;
};

}  // namespace rankine::motion
