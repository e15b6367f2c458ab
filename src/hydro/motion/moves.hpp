// A remap carries the state over less than a cell, so a longer move is made in pieces. The nodes go
// straight to their target, except that those on a curved wall stay on it. Everything is
// collective.
#pragma once

#include "hydro/remap/remap.hpp"

namespace rankine::motion {

enum class Outcome { stayed, moved, failed };

/// Whether no cell would be crushed or inverted between the present mesh and the target.
bool way_is_clear(Core& core, Remap& remap, const remap::NodeVectors& target);

/// Goes a share of the way, or as much of that as one remap can.
Outcome move_by_share(Core& core, Remap& remap, remap::Towards target);

// In the next two, `loss` is the result of a sweep to the target.

/// Goes as far towards the target as one remap can.
Outcome move_towards(Core& core, Remap& remap, const remap::NodeVectors& target, Real loss);

/// Goes all the way.
Outcome move_to(Core& core, Remap& remap, const remap::NodeVectors& target, Real loss);

}  // namespace rankine::motion
