#include "hydro/remap/fast/node_edges.hpp"

#include "hydro/remap/cell_transport.hpp"

namespace rankine::remap {

constexpr const char* label = "remap::edges";

/// The edges that leave a node in each of its cells.
struct CellEdges {
  Geometry geometry;
  CornerNodes corner_nodes;
  NodeCorners node_corners;

  RANKINE_FUNCTION int dimension() const { return geometry == Geometry::spatial ? 3 : 2; }
  /// The number of an edge's terms.
  RANKINE_FUNCTION int width() const { return corner_count(dimension()) / 2; }

  /// Calls `visit(other end, term)`. The term is directed away from the node.
  template <class Visit>
  RANKINE_FUNCTION void for_each(Node node, const Visit& visit) const {
    node_corners.for_each(node, [&](Index corner) {
      const Index cell = cell_of(corner);
      const auto axes = static_cast<int>(by_axes(place_in_cell(corner)));
      for (int axis = 0; axis < dimension(); ++axis) {
        if (const Index other = corner_nodes[by_axes(axes ^ 1 << axis)][cell]; other != node.index)
          visit(other, 8 * cell + 2 * edge_flux_of(geometry, axes, axis) + (axes >> axis & 1));
      }
    });
  }
};

struct FoundEdge {
  Index other_end;
  int terms;
};

/// Lists each node's edges, with room for one for each term. `counts` gets their number, and
/// `leaving` the number of those that lead to a higher node.
Connectivity<Node, FoundEdge, batch_slice> find_edges(const CellEdges& in_cells,
                                                      const NumArray<Index>& counts,
                                                      const NumArray<Index>& leaving) {
  const ItemRange<Node> nodes{counts.size()};
  const auto count = counts.write();
  const auto higher = leaving.write();
  for_each(
      counts.queue(), label, nodes, KOKKOS_LAMBDA(Node node) {
        count[node.index] = in_cells.dimension() * in_cells.node_corners.padded_length(node);
      });
  Connectivity<Node, FoundEdge, batch_slice> made(label, counts, 1);
  const auto lists = made.read();
  const auto found = made.values().write();
  for_each(
      counts.queue(), label, nodes, KOKKOS_LAMBDA(Node node) {
        Index length = 0;
        in_cells.for_each(node, [&](Index other, Index /*term*/) {
          for (Index e = 0; e < length; ++e) {
            FoundEdge& edge = found[lists.entry(node, e)];
            if (edge.other_end != other || edge.terms == in_cells.width()) continue;
            ++edge.terms;
            return;
          }
          found[lists.entry(node, length++)] = {other, 1};
          if (other > node.index) ++higher[node.index];
        });
        count[node.index] = length;
      });
  return made;
}

/// An edge's lower node lists its terms.
void fill_terms(const CellEdges& in_cells, ItemRange<Node> nodes, const NodeEdges& edges) {
  const auto ends = edges.other_ends.read();
  const auto numbers = edges.numbers.read();
  const auto terms = edges.terms.write();
  edges.terms.fill(Index{no_term});
  for_each(
      edges.terms.queue(), label, nodes, KOKKOS_LAMBDA(Node node) {
        const int width = in_cells.width();
        in_cells.for_each(node, [&](Index other, Index term) {
          for (Index e = 0; other > node.index; ++e) {
            if (ends.values[ends.entry(node, e)] != other) continue;
            const Index first = -numbers[ends.entry(node, e)] * width;
            for (Index t = first; t < first + width; ++t) {
              if (terms[t] != no_term) continue;
              terms[t] = term;
              return;
            }
          }
        });
      });
}

/// Copies each edge's number from its lower end to its higher one. If the edge is listed more than
/// once, its entries are in the same order at both ends.
void number_higher_ends(ItemRange<Node> nodes, const NodeEdges& edges) {
  const auto ends = edges.other_ends.read();
  const auto numbers = edges.numbers.write();
  for_each(
      edges.numbers.queue(), label, nodes, KOKKOS_LAMBDA(Node node) {
        for (Index e = 0; e < ends.padded_length(node); ++e) {
          const Node lower{ends.values[ends.entry(node, e)]};
          if (lower.index >= node.index) continue;
          Index earlier = 0;
          for (Index i = 0; i < e; ++i)
            earlier += ends.values[ends.entry(node, i)] == lower.index ? 1 : 0;
          Index there = 0;
          while (ends.values[ends.entry(lower, there)] != node.index || earlier-- > 0) ++there;
          numbers[ends.entry(node, e)] = -numbers[ends.entry(lower, there)];
        }
      });
}

NodeEdges list_edges(const Queue& queue, Geometry geometry, const CornerNodes& corner_nodes,
                     const NodeCorners& node_corners, ItemRange<Node> nodes, int group) {
  const CellEdges in_cells{geometry, corner_nodes, node_corners};
  const NumArray<Index> counts(queue, label, nodes.size());
  const NumArray<Index> leaving(queue, label, nodes.size() + 1);
  const auto roomy = find_edges(in_cells, counts, leaving);
  const Connectivity<Node, Index, batch_slice> other_ends(label, counts, group);
  NodeEdges edges{other_ends,
                  {queue, label, other_ends.values().size()},
                  {queue, label, in_cells.width() * (1 + counts_to_offsets(label, leaving))}};

  const auto found = roomy.read();
  const auto count = counts.read();
  const auto earlier_edges = leaving.read();
  const auto lists = other_ends.read();
  const auto ends = other_ends.values().write();
  const auto numbers = edges.numbers.write();
  for_each(
      queue, label, nodes, KOKKOS_LAMBDA(Node node) {
        Index number = earlier_edges[node.index];
        for (Index e = 0; e < lists.padded_length(node); ++e) {
          const Index other =
              e < count[node.index] ? found.values[found.entry(node, e)].other_end : node.index;
          ends[lists.entry(node, e)] = other;
          if (other > node.index) numbers[lists.entry(node, e)] = -++number;
        }
      });
  fill_terms(in_cells, nodes, edges);
  number_higher_ends(nodes, edges);
  queue.barrier();
  return edges;
}

}  // namespace rankine::remap
