#include "mesh/topology.hpp"

#include "support.hpp"

namespace rankine {

/// Smooths a rough field three times, as a user's own kernel would, and returns its values on the
/// cells that this rank owns.
std::vector<Real3> smoothed(const Mesh& mesh) {
  const Queue queue;
  Topology topology(queue, mesh);
  std::vector<Real3> rough(topology.all<Cell>().size());
  for (Index c = 0; c < mesh.cells().size(); ++c) {
    rough[c] = vector_cast<Real>(1e-19 * static_cast<double>(mix_bits(mesh.cell_ids[c])) *
                                 mesh.centre(Cell{c}));
  }
  Field<Cell, Real3> now(queue, "test::now", rough);
  Field<Cell, Real3> next(queue, "test::next", topology.all<Cell>());
  const auto neighbours = topology.connectivity<Cell, Cell>();
  for (int pass = 0; pass < 3; ++pass) {
    topology.synchronize(now);
    const auto in = now.read();
    const auto out = next.write();
    for_each(
        queue, "test::average", mesh.cells(), KOKKOS_LAMBDA(Cell cell) {
          Real3 sum{};
          for (const Cell other : neighbours[cell]) sum += in[other];
          out[cell] = sum / static_cast<Real>(neighbours[cell].size());
        });
    std::swap(now, next);
  }
  return now.to_host(mesh.cells().size());
}

/// Hashes the global numbers in each owned item's list, in order, and sums the hashes over all
/// ranks.
template <class From, class To>
std::uint64_t fingerprint(const Mesh& mesh) {
  const Queue queue;
  Topology topology(queue, mesh);
  const Field<From, GlobalId> from(queue, "test::from", topology.ownership<From>().numbers);
  const Field<To, GlobalId> to(queue, "test::to", topology.ownership<To>().numbers);
  const Group<From> owned = topology.owned<From>();
  const auto lists = topology.connectivity<From, To>();
  const auto from_number = from.read();
  const auto to_number = to.read();
  using Hashes = Sum<std::uint64_t>;
  const auto sum = reduce<Hashes>(
      queue, "test::fingerprint", owned.items(), KOKKOS_LAMBDA(From item, Hashes & hashes) {
        std::uint64_t hash = from_number[item];
        for (const To other : lists[item]) hash = mix_bits(hash + to_number[other]);
        hashes.add(hash);
      });
  return mesh.comm.all_reduce(sum).value();
}

namespace {

class MeshTopology : public testing::Test {
 protected:
  template <class Item>
  void expect_synchronized(GlobalId total) {
    const Queue queue;
    Topology topology(queue, part);
    const auto& owners = topology.ownership<Item>().owners;
    const auto& numbers = topology.ownership<Item>().numbers;
    std::vector<GlobalId> known(numbers.begin(), numbers.end());
    for (std::size_t i = 0; i < known.size(); ++i) {
      if (owners[i] != world().rank()) known[i] = -1;
    }
    const Field<Item, GlobalId> field(queue, "test::numbers", known);
    topology.synchronize(field);
    EXPECT_TRUE(std::ranges::equal(field.to_host(), numbers));
    EXPECT_EQ(world().sum(topology.owned<Item>().size()), total);
  }

  Mesh whole{Communicator::self(), box_slab(Communicator::self(), odd_box), 16};
  Mesh part{world(), box_slab(world(), odd_box), 16};
};

TEST_F(MeshTopology, AnAverageOverFaceNeighboursHasTheSameBitsOnAnyRanks) {
  const std::vector<Real3> expected = smoothed(whole);
  const std::vector<Real3> found = smoothed(part);
  EXPECT_TRUE(std::equal(found.begin(), found.end(), expected.begin() + part.first_cell));
  EXPECT_NE(expected.front(), expected.back());
}

TEST_F(MeshTopology, EveryItemHasOneOwnerWhoseValueReachesItsCopies) {
  expect_synchronized<Cell>(385);
  expect_synchronized<Face>(12 * 7 * 5 + 11 * 8 * 5 + 11 * 7 * 6);
  expect_synchronized<Node>(576);
}

TEST_F(MeshTopology, ListsAreCompleteAndInTheSameOrderOnAnyRanks) {
  EXPECT_EQ((fingerprint<Cell, Face>(part)), (fingerprint<Cell, Face>(whole)));
  EXPECT_EQ((fingerprint<Face, Cell>(part)), (fingerprint<Face, Cell>(whole)));
  EXPECT_EQ((fingerprint<Face, Node>(part)), (fingerprint<Face, Node>(whole)));
  EXPECT_EQ((fingerprint<Node, Face>(part)), (fingerprint<Node, Face>(whole)));
  EXPECT_EQ((fingerprint<Node, Cell>(part)), (fingerprint<Node, Cell>(whole)));
}

}  // namespace
}  // namespace rankine
