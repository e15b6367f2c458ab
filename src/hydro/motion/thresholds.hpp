// The numbers that decide when and where the nodes move. docs/remap.md has the rule that uses them.
// The test for tangling is part of the cell kernel, and its number is `Scheme::tangled`.
#pragma once

#include "accel/portability.hpp"

namespace rankine::motion {

// The turn of the cells.

/// A vortex covers many cells, so this many of them are enough to find it.
inline constexpr double sampled_cells = 1024;
/// A cell turns by a few degrees at most in this many cycles.
inline constexpr GlobalId cycles_between_turns = 8;
/// A cell that has turned by θ scores the whole part of (θ / this)³, in degrees. The cube lets a
/// few cells at the core of a small vortex count for as much as a large one.
inline constexpr double scoring_turn = 30;
/// A cell is rigid if |A| |A⁻¹| exceeds the dimension by less than this. A body that spins as a
/// whole needs no remap.
inline constexpr double rigid_distortion = 0.01;
/// At this score a Lagrangian mesh starts to be smoothed. One cell at 76° reaches it. The start of
/// a strong shock turns a few cells by up to 50°, which must not.
inline constexpr int score_to_smooth = 16;
/// At this score smoothing has failed to stop the turn. A later return is longer, and smears more.
inline constexpr int score_to_return = 32;

// Smoothing.

/// A mesh whose least q is above this is left alone, since a remap would only smear its shocks.
inline constexpr double good_quality = 0.5;
/// A remap follows this many steps and as many sweeps. With fewer sweeps than steps, long cells
/// fold. With fewer of both, more remaps are paid for.
inline constexpr int steps_per_smoothing = 4;
/// The nodes are checked against the walls once in this many cycles, since
/// that costs about a tenth of a cycle.
inline constexpr GlobalId cycles_between_wall_checks = 32;
static_assert(cycles_between_wall_checks % steps_per_smoothing == 0 &&
                  cycles_between_turns % steps_per_smoothing == 0,
              "a smoothed mesh heeds these checks only when a smoothing is due");
/// Nodes that slide apart on a curved wall leave a face that cuts across it. Once its middle is
/// this many of its initial lengths farther from the wall, that counts as a crossing.
inline constexpr double deepest_chord = 0.05;
/// A return gives back the volume that such faces have cut off, and a gas rings with ρc² times
/// that. So a slow flow bears only the share u²/e of that depth, but at least this one: a sound
/// wave or a flow at rest then stays Lagrangian.
inline constexpr double least_share_of_chord = 0.002;
/// The first smoothings undo what the whole Lagrangian stage has done, so their moves may be long
/// although the flow is not outrunning them.
inline constexpr GlobalId smoothings_to_catch_up = 8;
/// A node that has gone through a wall has this many checks in which to come back.
inline constexpr int most_crossed_checks = 8;
/// A mesh that is still tangled at the end, after this many more smoothings, never recovers.
inline constexpr int most_final_smoothings = 50;

// Slow flows. pace.hpp has the reason.

/// The nodes move at most this many times as fast as the flow, which is enough to outrun it.
inline constexpr double pace_over_flow = 2;
/// A flow is slow if a move at that pace takes less than this share of a cell. That is below about
/// Mach 0.02. A faster one bears a long move at once.
inline constexpr double slow_move = 0.15;
/// Where the walls' faces sweep a volume, a sudden return gives it all back at once, and that rings
/// in a gas. So there a flow is slow up to about Mach 0.1.
inline constexpr double slow_move_beside_sweeping_walls = 0.9;
/// An Eulerian mesh returns after at most this many steps. That adds a quarter to the time of a
/// slow flow. After four times as many, the sound is as strong as ρu².
inline constexpr GlobalId most_steps_between_remaps = 16;
/// The same where the walls' faces sweep a volume, which makes more sound. See WallGaps.
inline constexpr GlobalId most_steps_beside_sweeping_walls = 4;

// Long moves.

/// The volumes are tested at the joints between this many parts of the way.
inline constexpr int parts_of_way = 16;
/// The way is blocked if a cell falls below this share of the lesser of its volumes at the ends.
/// The pieces of the move would shrink with that cell.
inline constexpr double least_volume_on_way = 0.25;
/// A blocked return is tried again after this many cycles. A trial costs about one remap.
inline constexpr GlobalId cycles_between_returns = 32;
/// A piece of a move aims to take this share of a cell, since the loss is not linear in the move.
inline constexpr double loss_in_piece = 0.5;
/// A piece that is still too long after this many corrections has met a cell with no volume.
inline constexpr int most_corrections = 10;
/// This is enough to cross thousands of cells. A move that needs more has stalled.
inline constexpr int most_pieces = 10000;
/// A return may shrink a hot cell many times over, so the step after it is cut to this share. That
/// step finds the limit on the next.
inline constexpr double step_after_return = 0.01;

// The Eulerian mesh.

/// A remap is due before this share of a cell has flowed out of it, which one move can still carry.
inline constexpr double most_swept = 0.89;
/// The slabs that carry an interface would overlap if they took much more than half of a cell.
inline constexpr double most_swept_with_interfaces = 0.5;
/// The flow changes slowly, so the rate of sweeping is measured again only after this many steps.
inline constexpr double steps_between_rates = 3.25;
/// A remap costs about four steps, so a step below this share of the time between remaps is
/// shortened until two fit. With interfaces the steps are short already, and are shortened less.
inline constexpr double longest_halved_step = 0.8;
inline constexpr double longest_halved_step_with_interfaces = 0.66;
/// Such a step is this share of that time, which leaves room for the rate to grow.
inline constexpr double halved_step = 0.49;

}  // namespace rankine::motion
