#include "hydro/state/totals.hpp"

#include "accel/exact_sum.hpp"
#include "accel/reduce.hpp"
#include "hydro/state/state.hpp"

namespace rankine {

Totals sum_state(const Mesh& mesh, const State& state) {
  const auto mass = state.mass.read();
  const auto energy = state.energy.read();
  const auto [cell_mass, internal] = reduce<ExactSum, ExactSum>(
      state.queue, "totals::cells", mesh.cells(),
      KOKKOS_LAMBDA(Cell c, ExactSum & m, ExactSum & e) {
        m.add(mass[c]);
        e.add(static_cast<double>(mass[c]) * energy[c]);
      });

  const auto node_mass = state.node_mass.read();
  const auto velocity = state.velocity.read();
  const auto copies = state.periodic_copies.items();
  const auto [px, py, pz, kinetic] = reduce<ExactSum, ExactSum, ExactSum, ExactSum>(
      state.queue, "totals::nodes", mesh.owned_nodes(),
      KOKKOS_LAMBDA(Node node, ExactSum & x, ExactSum & y, ExactSum & z, ExactSum & k) {
        if (copies.contains(node)) return;
        const Point u = vector_cast<double>(velocity[node]);
        const Point momentum = node_mass[node] * u;
        x.add(momentum.x);
        y.add(momentum.y);
        z.add(momentum.z);
        k.add(0.5 * dot(momentum, u));
      });

  const auto all = [&](const ExactSum& sum) { return mesh.comm.all_reduce(sum).value(); };
  return {all(cell_mass), {all(px), all(py), all(pz)}, all(internal), all(kinetic)};
}

double sum_over_ranks(const Communicator& comm, const NumArray<double>& array) {
  const auto values = array.read();
  const auto mine = reduce<ExactSum>(
      array.queue(), "totals::work", Range(array.size()),
      KOKKOS_LAMBDA(Index i, ExactSum & sum) { sum.add(values[i]); });
  return comm.all_reduce(mine).value();
}

}  // namespace rankine
