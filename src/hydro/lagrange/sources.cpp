#include "hydro/lagrange/sources.hpp"

#include "accel/simd/elementary.hpp"

namespace rankine {

void heat_vortex(const State& state, const CornerNodes& nodes, Real dt,
                 const Field<Cell, double>& given) {
  const int corners = state.geometry == Geometry::spatial ? 8 : 4;
  const Observed now = state.observed();
  const auto energy = state.energy.write();
  const auto heat = given.write();
  const double bytes =
      nodes.bytes() + state.position.bytes() + 3 * state.mass.bytes() + 2 * given.bytes();
  for_each(
      Stage(state.queue, "source::heat", bytes), state.cells(), KOKKOS_LAMBDA(Cell c) {
        using portable::cos_pi;
        Real3 sum{};
        for (int k = 0; k < corners; ++k) sum += now.x.stored[nodes(c, k)];
        const auto [x, y, z] = sum / static_cast<Real>(corners);
        const Real rate = 3 * std::numbers::pi_v<Real> / 8 *
                          (cos_pi(3 * x) * cos_pi(y) - cos_pi(x) * cos_pi(3 * y));
        const Real before = energy[c];
        energy[c] = madd(dt, rate, before);
        heat[c] += now.mass[c] * (energy[c] - before);
      });
}

Sources::Sources(const Problem& problem, Topology& topology, const Queue& queue)
    : mesh_(topology.mesh()),
      heats_cells_(problem.taylor_green_source),
      nodes_(heats_cells_ ? topology.corner_nodes() : CornerNodes{}),
      heat_(queue, "source::work", heats_cells_ ? mesh_.cells().size() : 0),
      gravity_work_(queue, "gravity::work",
                    problem.gravity == Point{} ? 0 : mesh_.owned_node_count) {}

void Sources::add_half(const State& state, Real dt) const {
  if (heats_cells_) heat_vortex(state, nodes_, dt / 2, heat_);
  if (state.gravity == Real3{}) return;
  // The work of a step is dt M g·ū. A potential energy would lose a slight motion to round-off.
  const Point impulse = 0.5 * dt * vector_cast<double>(state.gravity);
  const auto copies = state.periodic_copies.items();
  const auto mass = state.node_mass.read();
  const auto u = state.velocity.read();
  const auto work = gravity_work_.write();
  for_each(
      Stage(state.queue, "gravity::work", state.velocity.bytes() + 3 * gravity_work_.bytes()),
      mesh_.owned_nodes(), KOKKOS_LAMBDA(Node node) {
        if (!copies.contains(node))
          work[node] += mass[node] * dot(impulse, vector_cast<double>(u[node]));
      });
}

}  // namespace rankine
