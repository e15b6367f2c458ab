#pragma once

#include "hydro/remap/remap.hpp"

namespace rankine::motion {

using remap::NodeVectors;

enum class Outcome { stayed, moved, failed };

/// A remap carries the state over less than a cell, so a longer move is made in pieces. The nodes
/// go straight to their target, except that those on a curved wall stay on it. Everything is
/// collective, and needs a flushed state.
struct Moves {
  remap::Workspace& work;
  Remap& remap;
  Boundaries& boundaries;

  /// Whether no cell would be crushed or inverted between the present mesh and the target.
  bool way_is_clear(const State& state, const NodeVectors& target) const;

  /// Goes a share of the way, or as much of that as one remap can.
  Outcome by_share(State& state, const NodeVectors& target, Real share) const;

  // In the next two, `loss` is the result of a sweep to the target.

  /// Goes as far towards the target as one remap can.
  Outcome towards(State& state, const NodeVectors& target, Real loss) const;
  /// Goes all the way.
  Outcome to(State& state, const NodeVectors& target, Real loss) const;

  void place_on_way(const State& state, const NodeVectors& target, Real share,
                    const Field<Node, Real3>& waypoint) const;
};

}  // namespace rankine::motion
