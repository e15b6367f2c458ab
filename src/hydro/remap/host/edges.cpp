#include "hydro/remap/host/edges.hpp"

#include "accel/system/host_loops.hpp"
#include "hydro/remap/cell_transport.hpp"

namespace rankine::remap {
namespace {

struct FoundEdge {
  Node other_end;
  int term_count;
  std::array<Index, max_corners / 2> terms;  ///< They are directed away from the node.
};

/// A node's edges, in the order in which its cells first have them.
void find_edges(Geometry geometry, const GhostedCells& ghosted, std::span<const Index> corners,
                Node node, std::vector<FoundEdge>& edges) {
  const int dimension = geometry == Geometry::spatial ? 3 : 2;
  edges.clear();
  for (const Index corner : corners) {
    const Index cell = corner / max_corners;
    const auto axes = static_cast<int>(by_axes(corner % max_corners));
    for (int axis = 0; axis < dimension; ++axis) {
      const Node other = ghosted.corners[cell][by_axes(axes ^ 1 << axis)];
      if (other == node) continue;
      auto edge = std::ranges::find_if(edges, [&](const FoundEdge& found) {
        return found.other_end == other && found.term_count < corner_count(dimension) / 2;
      });
      if (edge == edges.end())
        edge = edges.insert(edge, {other, 0, {no_term, no_term, no_term, no_term}});
      edge->terms[edge->term_count++] =
          8 * cell + 2 * edge_flux_of(geometry, axes, axis) + (axes >> axis & 1);
    }
  }
}

/// Copies each edge's number from its lower end to its higher one.
void number_higher_ends(Lists<NodeEdge>& lists) {
  for_each_on_host("remap::edges", Blocks(lists.size()), [&](Index n) {
    const std::span<const NodeEdge> own = lists[n];
    for (std::size_t e = 0; e < own.size(); ++e) {
      const Node lower = own[e].other_end;
      if (lower.index > n) continue;
      // If the edge is listed more than once, its entries are in the same order at both ends.
      auto earlier = std::ranges::count(own.first(e), lower, &NodeEdge::other_end);
      auto entry = lists[lower.index].begin();
      while (entry->other_end.index != n || earlier-- > 0) ++entry;
      lists.values[lists.starts[n] + e].edge = entry->edge;
    }
  });
}

}  // namespace

EdgeLists::EdgeLists(Geometry geometry, const GhostedCells& ghosted,
                     const Lists<Index>& node_corners) {
  const std::size_t width = geometry == Geometry::spatial ? 4 : 2;
  const auto for_each_node = [&](const auto& visit) {
    const Blocks blocks(node_corners.size());
    run_tasks("remap::edges", blocks.count(), [&](Index block) {
      std::vector<FoundEdge> edges;
      for (Index n = blocks.first(block); n < blocks.end(block); ++n) {
        find_edges(geometry, ghosted, node_corners[n], {n}, edges);
        visit(Node{n}, edges);
      }
    });
  };
  Lists<NodeEdge>& lists = at_nodes;

  // An edge's lower node numbers it and lists its terms. Finding the edges twice takes less time
  // than keeping them until they have been counted.
  lists.starts.resize(node_corners.size() + 1);
  lists.starts.back() = 0;
  HostArray<Index> earlier_edges(node_corners.size());
  for_each_node([&](Node node, const std::vector<FoundEdge>& edges) {
    lists.starts[node.index] = static_cast<Index>(edges.size());
    earlier_edges[node.index] = static_cast<Index>(
        std::ranges::count_if(edges, [&](const FoundEdge& e) { return node < e.other_end; }));
  });
  lists.values.resize(counts_to_offsets("remap::edges", lists.starts));
  terms.resize(width * (1 + counts_to_offsets("remap::edges", earlier_edges)));
  std::fill_n(terms.begin(), width, no_term);

  for_each_node([&](Node node, const std::vector<FoundEdge>& edges) {
    Index entry = lists.starts[node.index];
    Index number = earlier_edges[node.index];
    for (const FoundEdge& edge : edges) {
      if (node < edge.other_end) std::copy_n(edge.terms.begin(), width, &terms[width * ++number]);
      lists.values[entry++] = {edge.other_end, number};
    }
  });
  number_higher_ends(lists);
}

}  // namespace rankine::remap
