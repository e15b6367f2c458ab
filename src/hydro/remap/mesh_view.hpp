#pragma once

#include "accel/system/host_loops.hpp"
#include "hydro/remap/host/layout.hpp"
#include "mesh/sliced_lists.hpp"
#include "hydro/remap/records.hpp"
#include "mesh/field.hpp"

namespace rankine::remap {

using NodeVectors = FieldView<Node, const Real3>;

/// A node's lists are read in groups of these sizes, which divide their lengths in a regular mesh.
inline constexpr int corner_group = 4;
template <int D>
inline constexpr int edge_group = D == 2 ? 4 : 3;

/// A cell's corner. Bit a of `axes` says whether it is on the high side along the cell's axis a.
struct CellCorner {
  Cell cell;
  unsigned axes;
};

/// The two parts of c × max_corners + k. Unsigned numbers make them a shift and a mask.
RANKINE_FUNCTION Index cell_of(Index corner_or_side) {
  return static_cast<Index>(static_cast<unsigned>(corner_or_side) / max_corners);
}
RANKINE_FUNCTION int place_in_cell(Index corner_or_side) {
  return static_cast<int>(static_cast<unsigned>(corner_or_side) % max_corners);
}

/// What the remap's kernels capture of the mesh. Side 2a of a cell is the low one along its axis a,
/// and side 2a + 1 is the high one.
template <Geometry G>
struct MeshView {
  static constexpr int dimension = dimension_of<G>;
  static constexpr int corners = corners_in<G>;
  static constexpr int sides = 2 * dimension;

  const Index* cell_nodes;
  Index all_cells;
  const Index* neighbours;
  Index own_cells;
  SliceView corner_slices;
  /// c × max_corners + k of each corner at a node. The padding is the complement of the last one.
  const Index* node_corners;
  const Real* corner_shares;

  /// c × max_corners + s of the side that this side meets, or a negative code from host/layout.hpp.
  RANKINE_FUNCTION Index across(Index cell, int side) const {
    return neighbours[side * own_cells + cell];
  }

  /// The same as an array over the cells, which a batch can load.
  RANKINE_FUNCTION const Index* across(int side) const {
    return neighbours + std::size_t{1} * side * own_cells;
  }

  /// The nodes at one corner of a batch of consecutive cells.
  template <class T>
  RANKINE_FUNCTION Batch<T> nodes(const Batch<T>& cells, unsigned axes) const {
    return cells.look_up(cell_nodes + std::size_t{axes} * all_cells);
  }

  RANKINE_FUNCTION Index node(Index cell, unsigned axes) const {
    return cell_nodes[std::size_t{axes} * all_cells + cell];
  }

  /// The share of its cell's mass that the corner c × max_corners + k has.
  RANKINE_FUNCTION Real share(Index corner) const {
    return G == Geometry::axisymmetric ? corner_shares[corner] : Real(1.0 / corners);
  }

  RANKINE_FUNCTION CornerVectors<Real, corners> gather(const NodeVectors& field, Cell cell) const {
    CornerVectors<Real, corners> values;
    RANKINE_UNROLL
    for (int k = 0; k < corners; ++k) values[k] = field[Node{node(cell.index, by_axes(k))}];
    return values;
  }

  /// The corners at some entries of `corner_slices`.
  template <class T>
  RANKINE_FUNCTION Batch<T> corners_at(const Batch<T>& entries) const {
    return entries.look_up(node_corners).map([](Index c) { return c < 0 ? ~c : c; });
  }
  template <class T>
  RANKINE_FUNCTION auto has_corner(const Batch<T>& entries) const {
    return entries.load(node_corners) > T(-0.5);
  }

  /// Calls `visit(batch of corners, whether each lane has one)` for the corners at a batch of
  /// nodes. A lane that has run out repeats its last corner.
  template <class T, class Visit>
  RANKINE_FUNCTION void for_each_corner(const Batch<T>& nodes, const Visit& visit) const {
    for (Index i = 0, most = corner_slices.padded_length(nodes); i < most; ++i) {
      const Batch<T> entries = corner_slices.entries(nodes, i);
      visit(corners_at(entries), has_corner(entries));
    }
  }
};

/// The edges at each node. The padding joins the node to itself, by edge 0, which has no flux.
struct NodeEdges {
  NodeEdges(const Queue& queue, int dimension, const Lists<NodeEdge>& lists)
      : slices(queue, "remap::node_edges", lists, dimension == 2 ? edge_group<2> : edge_group<3>),
        other_ends(slices.tabulate("remap::other_ends", lists.size(),
                                   [&](Index n, Index e) {
                                     return e < std::ssize(lists[n]) ? lists[n][e].other_end.index
                                                                     : n;
                                   })),
        numbers(slices.tabulate("remap::edge_numbers", lists.size(), [&](Index n, Index e) {
          if (e >= std::ssize(lists[n])) return 0;
          return lists[n][e].other_end.index < n ? lists[n][e].edge : -lists[n][e].edge;
        })) {}

  Slices slices;
  NumArray<Index> other_ends;
  NumArray<Index> numbers;  ///< An edge's number has a minus sign at the node that it leaves.
};

/// A Layout in a queue's memory.
struct RemapMesh {
  RemapMesh(const Queue& queue, const Mesh& mesh, const Layout& layout)
      : cell_ghosts{static_cast<Index>(layout.ghosted.corners.size()), layout.cell_halo,
                    layout.ghosted.cells.shifted},
        node_ghosts{static_cast<Index>(layout.ghosted.positions.size()), layout.node_halo,
                    layout.ghosted.nodes.shifted},
        own_cells(mesh.cells().size()),
        cell_nodes(queue, "remap::cell_nodes", by_corner(mesh.dimension, layout.ghosted.corners)),
        neighbours(queue, "remap::neighbours", layout.neighbours),
        corner_slices(queue, "remap::node_corners", layout.node_corners, corner_group),
        node_corners(
            corner_slices.tabulate("remap::node_corners", layout.node_corners.size(),
                                   [&](Index n, Index i) {
                                     const std::span<const Index> corners = layout.node_corners[n];
                                     return i < std::ssize(corners) ? corners[i] : ~corners.back();
                                   })),
        edges(queue, mesh.dimension, layout.node_edges),
        edge_terms(queue, "remap::edge_terms", layout.edge_terms),
        corner_shares(queue, "remap::corner_shares", layout.corner_shares),
        initial_position(
            queue, "remap::initial_position",
            tabulate_on_host("remap::initial_position", mesh.positions.size(),
                             [&](Index n) { return vector_cast<Real>(mesh.positions[n]); })) {}

  template <Geometry G>
  MeshView<G> view() const {
    return {cell_nodes.data(),    cell_ghosts.item_count, neighbours.data(),   own_cells,
            corner_slices.view(), node_corners.data(),    corner_shares.data()};
  }

  Ghosts cell_ghosts;
  Ghosts node_ghosts;
  Index own_cells;
  NumArray<Index> cell_nodes;
  NumArray<Index> neighbours;
  Slices corner_slices;
  NumArray<Index> node_corners;
  NodeEdges edges;
  NumArray<Index> edge_terms;
  NumArray<Real> corner_shares;
  Field<Node, Real3> initial_position;

 private:
  static HostArray<Index> by_corner(int dimension, const HostArray<Corners>& cells) {
    HostArray<Index> nodes(cells.size() * corner_count(dimension));
    for_each_on_host("remap::cell_nodes", Blocks(cells.size()), [&](Index c) {
      for (int k = 0; k < corner_count(dimension); ++k)
        nodes[by_axes(k) * cells.size() + c] = cells[c][k].index;
    });
    return nodes;
  }
};

/// Copies the values of this rank's items between arrays with and without room for the ghosts.
template <class T>
void copy_own(const NumArray<T>& from, const NumArray<T>& to) {
  copy_bytes(to.queue(), to.data(), from.data(), lesser(from.size(), to.size()) * sizeof(T));
}

}  // namespace rankine::remap
