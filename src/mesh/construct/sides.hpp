// Finds which sides of cells meet.
#pragma once

#include <span>
#include <vector>

#include "accel/system/host_array.hpp"
#include "mesh/corners.hpp"

namespace rankine {

struct CellSide {
  Cell cell;
  int side;
  auto operator<=>(const CellSide&) const = default;
};

inline constexpr Index unmatched_side = -1;
inline constexpr Index collapsed_side = -2;

/// Side s of cell c has the index c × max_sides + s. For each side, this gives the index of the
/// side that it meets, or one of the two constants above.
std::vector<Index> match_sides(int dimension, std::span<const Corners> cells);

/// The sides that meet no other side, in the order of their indices.
HostArray<CellSide> unmatched_sides(int dimension, std::span<const Corners> cells);

}  // namespace rankine
