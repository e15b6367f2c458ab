#include <cstdio>

#include "accel/exact_sum.hpp"
#include "accel/reduce.hpp"
#include "comm/session.hpp"
#include "mesh/box.hpp"
#include "mesh/topology.hpp"

using namespace rankine;

int main() {
  const Session session;
  const Queue queue;
  const Communicator comm = Communicator::world();
  const Mesh mesh(comm, box_slab(comm, {3, {16, 16, 16}}));

  // A Topology adds ghosts: copies of the other ranks' cells that touch this rank's.
  Topology topology(queue, mesh);
  const Index ghosts = topology.all<Cell>().size() - mesh.cells().size();
  const GlobalId all_ghosts = comm.sum(ghosts);

  // The rank's own cells come first. Those in one corner start hot.
  std::vector<double> start(topology.all<Cell>().size());
  for (Index c = 0; c < mesh.cells().size(); ++c)
    start[c] = norm(mesh.centre(Cell{c})) < 0.8 ? 1 : 0;
  Field<Cell, double> now(queue, "now", start);
  Field<Cell, double> next(queue, "next", topology.all<Cell>());

  const auto neighbours = topology.connectivity<Cell, Cell>();
  for (int step = 0; step < 20; ++step) {
    topology.synchronize(now);  // Each ghost gets its owner's value.
    const auto t = now.read();
    const auto new_t = next.write();
    for_each(
        queue, "conduct", mesh.cells(), KOKKOS_LAMBDA(Cell cell) {
          new_t[cell] = t[cell];
          for (const Cell other : neighbours[cell]) new_t[cell] += 0.1 * (t[other] - t[cell]);
        });
    std::swap(now, next);
  }

  const auto t = now.read();
  const auto mine = reduce<ExactSum>(
      queue, "squares", mesh.cells(),
      KOKKOS_LAMBDA(Cell cell, ExactSum & sum) { sum.add(t[cell] * t[cell]); });
  const double squares = comm.all_reduce(mine).value();
  if (comm.is_root())
    std::printf("%ld ghosts, sum of squares %.13f\n", static_cast<long>(all_ghosts), squares);
}
