#pragma once

#include "mesh/cell_tables.hpp"

namespace rankine {

/// Finds the side that a side meets, among the cells at one of its nodes.
struct SideAcross {
  int dimension;
  CornerNodes corner_nodes;
  NodeCorners node_corners;

  /// Its number, or −1 if there is none or the side has collapsed.
  RANKINE_FUNCTION Index operator()(Cell cell, int side) const {
    const SideNodes own = nodes_of(cell.index, side);
    if (count_distinct(own) < dimension) return -1;
    Index found = -1;
    node_corners.for_each(Node{own[0]}, [&](Index corner) {
      if (found >= 0 || cell_of(corner) == cell.index) return;
      for (int axis = 0; axis < dimension; ++axis) {
        const int other = 2 * axis + static_cast<int>(by_axes(place_in_cell(corner)) >> axis & 1);
        const SideNodes theirs = nodes_of(cell_of(corner), other);
        if (found < 0 && has_all(theirs, own) && has_all(own, theirs))
          found = cell_of(corner) * max_corners + other;
      }
    });
    return found;
  }

 private:
  /// An edge has each of its nodes twice.
  using SideNodes = std::array<Index, 4>;

  RANKINE_FUNCTION SideNodes nodes_of(Index cell, int side) const {
    const int axis = side / 2;
    const int first = axis == 0 ? 2 : 1;
    const int second = dimension == 2 ? 0 : axis == 2 ? 2 : 4;
    const auto at = [&](int axes) { return corner_nodes[by_axes(side % 2 << axis | axes)][cell]; };
    return {at(0), at(first | second), at(first), at(second)};
  }

  RANKINE_FUNCTION static int count_distinct(const SideNodes& n) {
    return 1 + int{n[1] != n[0]} + int{n[2] != n[0] && n[2] != n[1]} +
           int{n[3] != n[0] && n[3] != n[1] && n[3] != n[2]};
  }

  RANKINE_FUNCTION static bool has_all(const SideNodes& set, const SideNodes& wanted) {
    const auto has = [&](Index node) {
      return node == set[0] || node == set[1] || node == set[2] || node == set[3];
    };
    return has(wanted[1]) && has(wanted[2]) && has(wanted[3]) && has(wanted[0]);
  }
};

}  // namespace rankine
