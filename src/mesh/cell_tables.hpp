// The adjacencies of a mesh whose cells all have the same corners and sides. A Topology builds
// them. They are laid out so that a batch of consecutive items reads its entries at once.
#pragma once

#include "mesh/connectivity.hpp"
#include "mesh/corners.hpp"

namespace rankine {

/// A corner or a side k of cell c has the number c × max_corners + k. These two take it apart.
RANKINE_FUNCTION Index cell_of(Index corner_or_side) {
  return static_cast<Index>(static_cast<unsigned>(corner_or_side) / max_corners);
}
RANKINE_FUNCTION int place_in_cell(Index corner_or_side) {
  return static_cast<int>(static_cast<unsigned>(corner_or_side) % max_corners);
}

/// An index for each corner or each side of each cell.
struct CellTable {
  ArrayView<const Index> entries;
  Index cells;

  double bytes() const { return 1.0 * sizeof(Index) * entries.size(); }
  /// The entries of all cells at one corner or side.
  RANKINE_FUNCTION Row<const Index> operator[](std::size_t place) const {
    return {entries, place * cells};
  }
};

struct CornerNodes : CellTable {
  RANKINE_FUNCTION Node operator()(Cell cell, int corner) const {
    return {(*this)[corner][cell.index]};
  }

  /// A field's values at the first `Count` corners of a cell that has N. Those past N repeat.
  template <std::size_t Count, class Values>
  RANKINE_FUNCTION auto gather(const Values& at_nodes, Cell cell, int n = Count) const {
    std::array<std::remove_cvref_t<decltype(at_nodes[Node{}])>, Count> values;
    RANKINE_UNROLL
    for (int k = 0; k < int{Count}; ++k) values[k] = at_nodes[(*this)(cell, k & (n - 1))];
    return values;
  }
};

/// The numbers of the corners at each node, in an order that depends neither on the ranks nor on
/// which periodic image the node is. A list is padded with the complement of its last corner.
struct NodeCorners : ConnectivityView<Node, Index, batch_slice> {
  /// They are read in groups of this size, which divides their number in a regular mesh.
  static constexpr int group = 4;

  /// The corners at some entries of the slices. The padding gives the last corner again.
  template <class T>
  RANKINE_FUNCTION Batch<T> at(const Batch<T>& entries) const {
    return entries.look_up(values).map([](Index c) { return c < 0 ? ~c : c; });
  }
  template <class T>
  RANKINE_FUNCTION auto is_present(const Batch<T>& entries) const {
    return entries.load(values) > T(-0.5);
  }

  /// Calls `visit(batch of corners, whether each lane has one)` for a batch of nodes.
  template <class T, class Visit>
  RANKINE_FUNCTION void for_each(const Batch<T>& nodes, const Visit& visit) const {
    for_each_entry<1>(
        nodes, [](const Batch<T>& entries) { return entries; },
        [&](const Batch<T>& entries) { visit(at(entries), is_present(entries)); });
  }

  /// Calls `visit(corner)` for one node.
  template <class Visit>
  RANKINE_FUNCTION void for_each(Node node, const Visit& visit) const {
    for_each(Batch<Real>{{node.index}}, [&](const Batch<Real>& corner, bool present) {
      if (present) visit(corner.indices[0]);
    });
  }
};

}  // namespace rankine
