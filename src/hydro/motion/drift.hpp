#pragma once

#include "hydro/motion/moves.hpp"
#include "hydro/motion/rezone/staying_nodes.hpp"

namespace rankine::motion {

/// A periodic mesh need not resist the mean flow, and the result is then the same in every frame.
/// It drifts along each periodic translation that no wall crosses. Everything is collective.
class Drift {
 public:
  /// A mesh that was asked to be Eulerian does not drift.
  Drift(const Queue& queue, const Mesh& mesh, MeshMotion motion);

  /// Returns the positions, shifted by the mass-weighted mean displacement of the nodes from them.
  /// With a solid, only the nodes that stay with it count. The result is valid until the next call.
  NodeVectors follow(const State& state, const NodeVectors& positions,
                     const remap::StayingNodes& staying = {}) const;

 private:
  const Mesh& mesh_;
  std::vector<Point> translations_;
  Field<Node, Real3> shifted_;
};

}  // namespace rankine::motion
