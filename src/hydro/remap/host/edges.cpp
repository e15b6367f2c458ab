#include "hydro/remap/host/edges.hpp"

#include "accel/system/host_loops.hpp"

namespace rankine::remap {
namespace {

struct FoundEdge {
  Node other_end;
  int term_count;
  std::array<Index, max_corners / 2> terms;  ///< They are directed away from the node.
};

/// A node's edges, in the order in which its cells first have them.
void find_edges(Geometry geometry, const Layout& layout, Node node, std::vector<FoundEdge>& edges) {
  const int dimension = geometry == Geometry::spatial ? 3 : 2;
  edges.clear();
  for (const Index corner : layout.node_corners[node.index]) {
    const Index cell = corner / max_corners;
    const auto axes = static_cast<int>(by_axes(corner % max_corners));
    for (int axis = 0; axis < dimension; ++axis) {
      const Node other = layout.ghosted.corners[cell][by_axes(axes ^ 1 << axis)];
      if (other == node) continue;
      auto edge = std::ranges::find_if(edges, [&](const FoundEdge& found) {
        return found.other_end == other && found.term_count < corner_count(dimension) / 2;
      });
      if (edge == edges.end())
        edge = edges.insert(edge, {other, 0, {no_term, no_term, no_term, no_term}});
      // A ring's two edges along an axis carry different fluxes.
      const int flux =
          geometry == Geometry::axisymmetric ? 2 * axis + (axes >> (1 - axis) & 1) : axis;
      edge->terms[edge->term_count++] = 8 * cell + 2 * flux + (axes >> axis & 1);
    }
  }
}

}  // namespace

void list_edges(Geometry geometry, Layout& layout) {
  const char* const label = "remap::edges";
  const std::size_t width = geometry == Geometry::spatial ? 4 : 2;
  const Blocks blocks(layout.node_corners.size());
  Lists<NodeEdge>& lists = layout.node_edges;

  // An edge's lower node lists its terms. Until the blocks are joined, each numbers its own edges.
  std::vector<std::vector<NodeEdge>> ends(blocks.count());
  std::vector<std::vector<Index>> terms(1 + blocks.count());
  terms[0].assign(width, no_term);
  std::vector<Index> first_edges(blocks.count());
  lists.starts.resize(blocks.items + 1);
  lists.starts.back() = 0;
  run_tasks(label, blocks.count(), [&](Index block) {
    std::vector<FoundEdge> edges;
    ends[block].reserve((width + 2) * blocks.size);
    std::vector<Index>& own_terms = terms[1 + block];
    own_terms.reserve(width * (width / 2 + 1) * blocks.size);
    Index count = 0;
    for (Index n = blocks.first(block); n < blocks.end(block); ++n) {
      find_edges(geometry, layout, {n}, edges);
      lists.starts[n] = static_cast<Index>(edges.size());
      for (const FoundEdge& edge : edges) {
        const bool is_lower = n < edge.other_end.index;
        ends[block].push_back({edge.other_end, is_lower ? count++ : -1});
        if (is_lower)
          own_terms.insert(own_terms.end(), edge.terms.begin(), edge.terms.begin() + width);
      }
    }
    first_edges[block] = count;
  });
  counts_to_offsets(label, lists.starts);
  counts_to_offsets(label, first_edges);
  layout.edge_terms = concatenate(label, terms);
  terms = {};
  lists.values = concatenate(label, ends);

  for_each_on_host(label, blocks, [&](Index n) {
    const std::span<const NodeEdge> own = lists[n];
    for (std::size_t e = 0; e < own.size(); ++e) {
      const Index lower = std::min(own[e].other_end.index, n);
      const std::vector<NodeEdge>& of_block = ends[lower / blocks.size];
      auto entry = of_block.begin() +
                   (lists.starts[lower] - lists.starts[blocks.first(lower / blocks.size)]);
      if (lower == n) {
        entry += static_cast<Index>(e);
      } else {
        // If the edge is listed more than once, its entries are in the same order at both ends.
        auto earlier = std::ranges::count(own.first(e), Node{lower}, &NodeEdge::other_end);
        while (entry->other_end.index != n || earlier-- > 0) ++entry;
      }
      lists.values[lists.starts[n] + e].edge = 1 + first_edges[lower / blocks.size] + entry->edge;
    }
  });
}

}  // namespace rankine::remap
