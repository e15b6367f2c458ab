#pragma once

#include <map>
#include <span>
#include <vector>

#include "mesh/construct/sides.hpp"
#include "mesh/patch/plan/patch_layout.hpp"
#include "mesh/periodicity.hpp"

namespace rankine {

/// One rank's part of an unstructured mesh, on the host. A Topology adds the ghost cells.
///
/// Cells and nodes have global numbers that do not depend on the number of ranks. A rank's cells
/// are numbered consecutively, and so are the nodes that it owns, which come first among its
/// nodes. Of the ranks that hold a node, the lowest owns it.
struct Mesh {
  /// Collective.
  Mesh(const Communicator& communicator, Slab slab, int patch_cells = default_patch_cells);

  Communicator comm;
  int dimension;
  Labels labels;

  GlobalId global_cells = 0;
  GlobalId first_cell = 0;  ///< The global number of this rank's first cell.
  HostArray<Corners> corners;
  HostArray<GlobalId> cell_ids;  ///< Each cell's id in the mesh file or generator.
  HostArray<Label> cell_labels;

  GlobalId global_nodes = 0;
  GlobalId first_node = 0;
  Index owned_node_count = 0;
  HostArray<Point> positions;
  HostArray<GlobalId> unowned_numbers;  ///< The global numbers of the nodes after the owned ones.
  HostArray<Label> node_labels;

  /// The faces on the surface of the whole mesh, in the order of their cells. A Topology has the
  /// inner ones too.
  HostArray<CellSide> outer_faces;
  HostArray<Label> face_labels;
  /// For each label that this rank's inner faces have, the centre of the first such face.
  std::map<Label, Point> labelled_inner_faces;

  std::vector<Neighbour> neighbours;  ///< They are sorted by ascending rank.
  Periodicity periodic;               ///< A face on a periodic boundary is not an outer face.
  PatchLayout patches;

  /// The ranks with which sums at nodes are shared.
  const std::vector<Neighbour>& summing_neighbours() const {
    return periodic.any() ? periodic.neighbours : neighbours;
  }

  ItemRange<Cell> cells() const { return {static_cast<Index>(corners.size())}; }
  ItemRange<Face> faces() const { return {static_cast<Index>(outer_faces.size())}; }
  ItemRange<Node> nodes() const { return {static_cast<Index>(positions.size())}; }
  ItemRange<Node> owned_nodes() const { return {owned_node_count}; }

  GlobalId node_number(Node node) const {
    const Index unowned = node.index - owned_node_count;
    return unowned < 0 ? first_node + node.index : unowned_numbers[unowned];
  }

  /// The part of a node array that this rank owns.
  template <class T, class Allocator>
  std::span<const T> owned(const std::vector<T, Allocator>& at_nodes) const {
    return std::span(at_nodes).first(owned_node_count);
  }

  ShortList<Node> vertices(Cell cell) const { return vertices_of(dimension, corners[cell.index]); }
  ShortList<Node> vertices(Face face) const {
    const auto [cell, side] = outer_faces[face.index];
    return vertices_of(dimension, corners[cell.index], side);
  }

  /// The mean of the item's vertices.
  template <class Item>
  Point centre(Item item) const {
    return mean_position(vertices(item), positions);
  }
  Point centre(Node node) const { return positions[node.index]; }

  template <class Positions>
  static Point mean_position(const ShortList<Node>& nodes, const Positions& at) {
    Point sum{0, 0, 0};
    for (const Node node : nodes) sum += vector_cast<double>(at[node.index]);
    return sum / static_cast<double>(nodes.size());
  }
};

/// Sends each neighbouring rank `value_at(node)` for every node that they share. Returns the values
/// received, in the order of the neighbours and their nodes. Collective.
template <class ValueAt>
auto exchange_with(const Communicator& comm, const std::vector<Neighbour>& neighbours,
                   const ValueAt& value_at) {
  std::vector<decltype(value_at(Node{}))> values;
  std::vector<int> counts(comm.size());
  for (const auto& [rank, nodes] : neighbours) {
    for (const Node node : nodes) values.push_back(value_at(node));
    counts[rank] = static_cast<int>(nodes.size());
  }
  return comm.all_to_all(values, counts, counts);
}

template <class ValueAt>
auto exchange_with_neighbours(const Mesh& mesh, const ValueAt& value_at) {
  return exchange_with(mesh.comm, mesh.neighbours, value_at);
}

/// Extends an array over the owned nodes to all of this rank's nodes. Collective.
template <class T, class Allocator>
void copy_from_owners(const Mesh& mesh, std::vector<T, Allocator>& at_nodes) {
  at_nodes.resize(mesh.positions.size());
  const std::vector<T> received =
      exchange_with_neighbours(mesh, [&](Node node) { return at_nodes[node.index]; });
  // The loop runs backwards, so that the value from the lowest rank, the owner, is written last.
  auto value = received.rbegin();
  for (auto from = mesh.neighbours.rbegin(); from != mesh.neighbours.rend(); ++from) {
    for (auto node = from->nodes.rbegin(); node != from->nodes.rend(); ++node, ++value) {
      if (from->rank < mesh.comm.rank()) at_nodes[node->index] = *value;
    }
  }
}

}  // namespace rankine
