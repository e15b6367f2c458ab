// Turns the table of each cell's nodes inside out, by a counting sort.

#include <algorithm>

#include "accel/atomics.hpp"
#include "mesh/topology.hpp"

namespace rankine {

/// Orders corners by their cells' global numbers, and a cell's periodic images by their offsets.
struct CornerOrder {
  Index own_cells;
  /// How many of the rank's own cells come before each ghost. The ghosts are in order already.
  ArrayView<const Index> before_ghost;

  RANKINE_FUNCTION std::int64_t key(Index corner) const {
    const Index cell = cell_of(corner);
    const std::int64_t place = cell < own_cells ? 2 * cell + 1 : 2 * before_ghost[cell - own_cells];
    return place << 32 | corner;
  }
};

namespace {

std::vector<Index> count_before_ghosts(const Mesh& mesh, const GhostedCells& ghosted) {
  const Index own = mesh.cells().size();
  std::vector<Index> counts(ghosted.ghost_offsets.size());
  for (std::size_t g = 0; g < counts.size(); ++g) {
    const GlobalId source = ghosted.cells.numbers[own + g] - mesh.first_cell;
    const bool follows_source = ghosted.ghost_offsets[g] > LatticeOffset{};
    counts[g] = static_cast<Index>(std::clamp<GlobalId>(source + (follows_source ? 1 : 0), 0, own));
  }
  return counts;
}

}  // namespace

NodeCornerLists list_node_corners(const Queue& queue, const Mesh& mesh, const GhostedCells& ghosted,
                                  const CornerNodes& corner_nodes) {
  const char* const label = "topology::node_corners";
  const int corners = corner_count(mesh.dimension);
  const Index nodes = mesh.nodes().size();
  const ItemRange<Cell> cells{corner_nodes.cells};
  const NumArray<Index> lengths(queue, label, nodes, Memory::device);
  const AtomicView<Index> tally(lengths);
  for_each(
      queue, label, cells, KOKKOS_LAMBDA(Cell c) {
        for (int k = 0; k < corners; ++k) {
          if (const Node node = corner_nodes(c, k); node.index < nodes) tally(node.index).add(1);
        }
      });

  NodeCornerLists made(label, lengths, NodeCorners::group);
  const auto lists = made.read();
  const auto values = made.values().write();
  lengths.fill(0);
  for_each(
      queue, label, cells, KOKKOS_LAMBDA(Cell c) {
        for (int k = 0; k < corners; ++k) {
          if (const Node node = corner_nodes(c, k); node.index < nodes)
            values[lists.entry(node, tally(node.index).add(1))] = c.index * max_corners + k;
        }
      });

  // The atomics have left each list in any order. The lists are short, so insertion sorts them.
  const NumArray<Index> before_ghost(queue, label, count_before_ghosts(mesh, ghosted));
  const CornerOrder order{mesh.cells().size(), before_ghost.read()};
  const auto length = lengths.read();
  for_each(
      queue, label, mesh.nodes(), KOKKOS_LAMBDA(Node node) {
        const auto at = [&](Index e) -> Index& { return values[lists.entry(node, e)]; };
        for (Index next = 1; next < length[node.index]; ++next) {
          const Index corner = at(next);
          Index e = next;
          for (; e > 0 && order.key(at(e - 1)) > order.key(corner); --e) at(e) = at(e - 1);
          at(e) = corner;
        }
        for (Index e = length[node.index]; e < lists.padded_length(node); ++e)
          at(e) = ~at(length[node.index] - 1);
      });
  queue.barrier();
  return made;
}

}  // namespace rankine
