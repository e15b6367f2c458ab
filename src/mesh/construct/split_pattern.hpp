#pragma once

#include <vector>

#include "mesh/corners.hpp"

namespace rankine::split {

/// Identifies a new node by the set of the parent's vertices whose centre it is, with one bit for
/// each vertex.
using Part = unsigned;
inline constexpr Part tip_centre = 1U << max_corners;

/// Describes how a cell of one shape is split into children.
struct Pattern {
  std::vector<Part> parts;
  /// Each child's corners, as indices into `parts`.
  std::vector<std::array<int, max_corners>> children;
  /// For each side of each child, the side of the parent that it lies on, or -1 if there is none.
  std::vector<std::array<int, max_sides>> sides;
};

Pattern make_pattern(int dimension, int vertex_count);

}  // namespace rankine::split
