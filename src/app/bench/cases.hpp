// The standard benchmark's problems. docs/benchmark.md has its rules.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "accel/portability.hpp"

namespace rankine::bench {

/// A change to the cases, or to what is timed, needs a new version.
inline constexpr int version = 2;

/// Each case repeats one periodic unit cube, its tile, so its answer is the same at any size.
inline constexpr GlobalId tile_side = 32;
inline constexpr GlobalId tile_cells = tile_side * tile_side * tile_side;
inline constexpr GlobalId cycles = 200;

using Tiles = std::array<GlobalId, 3>;
inline GlobalId count_of(const Tiles& tiles) { return tiles[0] * tiles[1] * tiles[2]; }

/// The run rules ask for the median of this many runs.
inline constexpr int least_repeats = 3;

/// What one tile has after the last cycle.
struct Answer {
  double time;
  double kinetic_energy;
  double internal_energy;
};

struct Case {
  std::string name;
  std::string motion;
  std::string problem;  ///< The deck's sections about the materials and their state.
  double max_step = 1;
  /// From one tile. Single precision counts more as noise, and so takes other steps.
  Answer in_double;
  Answer in_single;
  /// Three times the error that single precision's rounding gives, for each tile along the box.
  double rounding;

  const Answer& reference() const { return sizeof(Real) == sizeof(double) ? in_double : in_single; }
  /// The tiles round differently, and the more so the further they are from the origin.
  double tolerance(const Tiles& tiles) const {
    return sizeof(Real) == sizeof(double) ? 1e-9 : rounding * static_cast<double>(tiles[0]);
  }
};

const std::vector<Case>& cases();

/// The numbers of tiles along the axes of a box that is near a cube, and has about that many cells.
Tiles arrange_tiles(GlobalId cells);

std::string deck_text(const Case& problem, const Tiles& tiles);

}  // namespace rankine::bench
