#include "mesh/box.hpp"
#include "mesh/topology.hpp"
#include "selftest/checks.hpp"

namespace rankine::selftest {

void check_groups(const Queue& queue, Index size) {
  const ItemRange<Cell> cells{size};
  const Group<Cell> twos(
      queue, "selftest::twos", cells, KOKKOS_LAMBDA(Cell c) { return c.index % 2 == 0; });
  const Group<Cell> threes(
      queue, "selftest::threes", cells, KOKKOS_LAMBDA(Cell c) { return c.index % 3 == 0; });
  const Field<Cell, int> marks(queue, "selftest::marks", cells);
  const auto mark = marks.write();
  int bit = 1;
  for (const Group<Cell>& group : {twos | threes, twos & threes, twos - threes}) {
    for_each(
        queue, "selftest::mark", group.items(), KOKKOS_LAMBDA(Cell c) { mark[c] += bit; });
    queue.barrier();
    bit *= 2;
  }
  const std::array<int, 6> by_remainder{1 + 2, 0, 1 + 4, 1, 1 + 4, 0};
  std::vector<int> expected(size);
  for (Index i = 0; i < size; ++i) expected[i] = by_remainder[i % 6];
  require(marks.to_host() == expected, "a union, an intersection or a difference", size);
}

std::string check_connectivity(const Queue& queue) {
  const Communicator comm = Communicator::self();
  const Mesh mesh(comm, box_slab(comm, {3, {7, 5, 4}, {0, 0, 0}, {7, 5, 4}}));
  Topology topology(queue, mesh);
  const auto cell_faces = topology.connectivity<Cell, Face>();
  const auto face_cells = topology.connectivity<Face, Cell>();
  const auto cell_nodes = topology.connectivity<Cell, Node>();
  const auto node_cells = topology.connectivity<Node, Cell>();
  const auto [across_faces, across_nodes] = reduce<Sum<Index>, Sum<Index>>(
      queue, "selftest::connectivity", topology.all<Cell>(),
      KOKKOS_LAMBDA(Cell cell, Sum<Index> & faces, Sum<Index> & nodes) {
        for (const Face face : cell_faces[cell])
          faces.add(static_cast<Index>(face_cells[face].size()) - 1);
        for (const Node node : cell_nodes[cell])
          nodes.add(static_cast<Index>(node_cells[node].size()));
      });
  // Along n cells, the squares of the nodes' cell counts sum to 4n - 2.
  require(across_faces.value() == 2 * (6 * 5 * 4 + 7 * 4 * 4 + 7 * 5 * 3) &&
              across_nodes.value() == 26 * 18 * 14,
          "the connectivity", mesh.cells().size());
  return {};
}

}  // namespace rankine::selftest
