// Every cell is a hexahedron, or in 2D a quadrilateral, with its corners in Gmsh's and VTK's order.
// Other shapes are stored as degenerate ones, with repeated corners, so one kernel handles them
// all.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "mesh/items.hpp"

namespace rankine {

inline constexpr int max_corners = 8;
inline constexpr int max_sides = 6;

/// A 2D cell uses the first four.
using Corners = std::array<Node, max_corners>;

constexpr int corner_count(int dimension) { return 1 << dimension; }
constexpr int side_count(int dimension) { return 2 * dimension; }

/// Converts a corner number between the order above, which goes round each face, and lexicographic
/// order, in which bit i is the coordinate along axis i. The conversion is its own inverse.
RANKINE_FUNCTION constexpr std::size_t by_axes(std::size_t corner) {
  return corner ^ (corner >> 1 & 1);
}

/// The corner at the other end of the edge that leaves a corner along one of the cell's axes.
RANKINE_FUNCTION constexpr int along_axis(int corner, int axis) {
  return static_cast<int>(by_axes(by_axes(corner) ^ 1U << axis));
}

/// A list of at most eight values that allocates no memory.
template <class T>
class ShortList {
 public:
  void push_back(const T& value) { values_[size_++] = value; }
  void push_if_new(const T& value) {
    if (std::find(begin(), end(), value) == end()) push_back(value);
  }
  int size() const { return size_; }
  const T& operator[](int i) const { return values_[i]; }
  const T* begin() const { return values_.data(); }
  const T* end() const { return values_.data() + size_; }

 private:
  std::array<T, max_corners> values_{};
  int size_ = 0;
};

/// The corners on a side, counter-clockwise from outside; in 2D, the two ends with the cell on
/// their left. On a box the sides are xmin, xmax, ymin, ymax, zmin, zmax.
inline const std::array<int, 4>& side_corners(int dimension, int side) {
  using Side = std::array<int, 4>;
  static constexpr std::array<Side, 4> edges{
      {{3, 0, 0, 0}, {1, 2, 2, 2}, {0, 1, 1, 1}, {2, 3, 3, 3}}};
  static constexpr std::array<Side, 6> faces{
      {{0, 4, 7, 3}, {1, 2, 6, 5}, {0, 1, 5, 4}, {3, 7, 6, 2}, {0, 3, 2, 1}, {4, 5, 6, 7}}};
  return dimension == 2 ? edges[side] : faces[side];
}

/// A cell's distinct nodes: the vertices of its true shape, in that shape's usual order.
template <class Vertex>
ShortList<Vertex> vertices_of(int dimension, const std::array<Vertex, max_corners>& corners) {
  ShortList<Vertex> vertices;
  for (int k = 0; k < corner_count(dimension); ++k) vertices.push_if_new(corners[k]);
  return vertices;
}

/// A side's distinct nodes. If there are fewer than `dimension`, the side has collapsed and is not
/// a face.
template <class Vertex>
ShortList<Vertex> vertices_of(int dimension, const std::array<Vertex, max_corners>& corners,
                              int side) {
  ShortList<Vertex> vertices;
  for (const int k : side_corners(dimension, side)) vertices.push_if_new(corners[k]);
  return vertices;
}

/// The corners of a triangle, quadrilateral, tetrahedron, pyramid, wedge or hexahedron.
template <class Vertex>
std::array<Vertex, max_corners> corners_of(int dimension, const ShortList<Vertex>& v) {
  if (dimension == 2) {
    const Vertex last = v[v.size() - 1];
    return {v[0], v[1], v[2], last, v[0], v[1], v[2], last};
  }
  if (v.size() == 4) return {v[0], v[1], v[2], v[2], v[3], v[3], v[3], v[3]};
  if (v.size() == 5) return {v[0], v[1], v[2], v[3], v[4], v[4], v[4], v[4]};
  if (v.size() == 6) return {v[0], v[1], v[2], v[2], v[3], v[4], v[5], v[5]};
  return {v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]};
}

/// Up to four node numbers in ascending order, after a -1 for each one that is absent. Both cells
/// of a face, or all cells of an edge, make the same key.
using VertexKey = std::array<GlobalId, 4>;

template <class Vertices, class NumberOf>
VertexKey key_of(const Vertices& vertices, const NumberOf& number_of) {
  VertexKey key{-1, -1, -1, -1};
  for (int i = 0; i < std::ssize(vertices); ++i) key[i] = number_of(vertices[i]);
  std::ranges::sort(key);
  return key;
}

}  // namespace rankine
