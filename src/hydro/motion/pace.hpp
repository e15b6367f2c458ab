// A remap leaves an error in the velocity that grows with the move, and that error rings as sound
// of pressure ρ c δu. In a slow flow a move of one cell would drown ρu². So the nodes keep to the
// pace of the flow, and then the sound is small at any Mach number. Everything is collective.
#pragma once

#include "hydro/motion/moves.hpp"

namespace rankine::motion {

/// The mesh is free to move at any pace when it must be mended at the end of a run.
enum class Pace { of_flow, free };

/// The speed of a flushed flow, which is the same in every frame.
double range_of_velocities(const Communicator& comm, const State& state);

/// How far a node may be moved in one remap, which follows steps that have taken this time.
Real longest_move(const Communicator& comm, const State& state, Pace pace, double time);

/// The greatest distance from a node to its target.
Real distance_to(const Communicator& comm, const State& state, const NodeVectors& target);

/// Draws each target towards its node until it is within the distance.
void shorten_moves(const State& state, Real distance, const Field<Node, Real3>& target);

}  // namespace rankine::motion
