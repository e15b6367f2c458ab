#include "hydro/lagrange/sources.hpp"

#include "accel/simd/elementary.hpp"

namespace rankine {

/// Heats the cells for a time `dt`, at the rate for their present positions.
struct HeatVortex {
  int corners;
  CornerNodes nodes;
  FieldView<Node, const Real3> position;
  FieldView<Cell, const Real> mass;
  FieldView<Cell, Real> energy;
  FieldView<Cell, double> work;
  Real dt;

  RANKINE_FUNCTION void operator()(Cell c) const {
    using portable::cos_pi;
    Real3 sum{};
    for (int k = 0; k < corners; ++k) sum += position[nodes(c, k)];
    const auto [x, y, z] = sum / static_cast<Real>(corners);
    const Real rate =
        3 * std::numbers::pi_v<Real> / 8 * (cos_pi(3 * x) * cos_pi(y) - cos_pi(x) * cos_pi(3 * y));
    const Real before = energy[c];
    energy[c] = madd(dt, rate, before);
    work[c] += mass[c] * (energy[c] - before);
  }
};

/// The work of a step is dt M g·ū. A potential energy, found from the positions, would lose a
/// slight motion to round-off.
struct AddGravityWork {
  GroupView<Node> periodic_copies;
  FieldView<Node, const Real> mass;
  FieldView<Node, const Real3> velocity;
  Point impulse;  ///< Per unit mass.
  FieldView<Node, double> work;

  RANKINE_FUNCTION void operator()(Node node) const {
    if (!periodic_copies.contains(node))
      work[node] += mass[node] * dot(impulse, vector_cast<double>(velocity[node]));
  }
};

Sources::Sources(const Problem& problem, Topology& topology, const Queue& queue)
    : mesh_(topology.mesh()),
      heats_cells_(problem.taylor_green_source),
      nodes_(heats_cells_ ? topology.corner_nodes() : CornerNodes{}),
      heat_(queue, "source::work", heats_cells_ ? mesh_.cells().size() : 0),
      gravity_work_(queue, "gravity::work",
                    problem.gravity == Point{} ? 0 : mesh_.owned_node_count) {}

void Sources::add_half(const State& state, Real dt) const {
  if (heats_cells_) {
    const Stage stage(
        state.queue, "source::heat",
        nodes_.bytes() + state.position.bytes() + 3 * state.mass.bytes() + 2 * heat_.bytes());
    for_each(state.queue, "source::heat", state.cells(),
             HeatVortex{corner_count(mesh_.dimension), nodes_, state.position.read(),
                        state.mass.read(), state.energy.write(), heat_.write(), dt / 2});
  }
  if (state.gravity == Real3{}) return;
  const Stage stage(state.queue, "gravity::work",
                    state.velocity.bytes() + 3 * gravity_work_.bytes());
  for_each(
      state.queue, "gravity::work", mesh_.owned_nodes(),
      AddGravityWork{state.periodic_copies.items(), state.node_mass.read(), state.velocity.read(),
                     0.5 * dt * vector_cast<double>(state.gravity), gravity_work_.write()});
}

}  // namespace rankine
