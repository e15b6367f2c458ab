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
  Answer reference;     ///< From one tile, with the plain cycle.
};

const std::vector<Case>& cases();

/// The numbers of tiles along the axes of the box that is closest to a cube.
std::array<GlobalId, 3> arrange_tiles(GlobalId tiles);

std::string deck_text(const Case& problem, const std::array<GlobalId, 3>& tiles);

}  // namespace rankine::bench
