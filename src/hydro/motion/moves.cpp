#include "hydro/motion/moves.hpp"

#include "accel/reduce.hpp"
#include "hydro/motion/thresholds.hpp"
#include "hydro/physics/volume.hpp"
#include "hydro/remap/cell_transport.hpp"

namespace rankine::motion {

void Moves::place_on_way(const State& state, const NodeVectors& target, Real share,
                         const Field<Node, Real3>& waypoint) const {
  const auto x = state.position.read();
  const auto on_way = waypoint.write();
  for_each(
      state.queue, "motion::way", state.nodes(),
      KOKKOS_LAMBDA(Node node) { on_way[node] = madd(share, target[node] - x[node], x[node]); });
  boundaries.return_to_curved_walls(state, waypoint);
}

bool Moves::way_is_clear(const State& state, const NodeVectors& target) const {
  const Geometry geometry = state.geometry;
  const int corners = corner_count(work.topology.mesh().dimension);
  const CornerNodes nodes = work.topology.corner_nodes();
  const auto x = state.position.read();
  const auto least = work.cell_values.write();
  for_each(
      state.queue, "motion::volumes", state.cells(), KOKKOS_LAMBDA(Cell c) {
        least[c] = Real(least_volume_on_way) *
                   lesser(volume_in(geometry, nodes.gather<max_corners>(x, c, corners)),
                          volume_in(geometry, nodes.gather<max_corners>(target, c, corners)));
      });
  const Field<Node, Real3> waypoint(state.queue, "motion::waypoint", state.nodes());
  const auto on_way = waypoint.read();
  for (int joint = 1; joint < parts_of_way; ++joint) {
    place_on_way(state, target, static_cast<Real>(joint) / parts_of_way, waypoint);
    const auto crushed = reduce<Sum<Index>>(
        state.queue, "motion::crushed", state.cells(), KOKKOS_LAMBDA(Cell c, Sum<Index> & count) {
          const Real volume = volume_in(geometry, nodes.gather<max_corners>(on_way, c, corners));
          count.add(least[c] > 0 && volume >= least[c] ? 0 : 1);
        });
    if (work.topology.mesh().comm.any(crushed.value() > 0)) return false;
  }
  return true;
}

Outcome Moves::by_share(State& state, const NodeVectors& target, Real share) const {
  const Field<Node, Real3> waypoint(state.queue, "motion::waypoint", state.nodes());
  for (int trial = 0; trial < most_corrections; ++trial) {
    place_on_way(state, target, share, waypoint);
    const Real loss = remap.sweep(state, waypoint.read());
    if (loss <= remap::most_in_move || !std::isfinite(loss))
      return towards(state, waypoint.read(), loss);
    share *= Real(loss_in_piece) / loss;
  }
  return Outcome::failed;
}

Outcome Moves::towards(State& state, const NodeVectors& target, Real loss) const {
  if (!std::isfinite(loss)) return Outcome::failed;
  if (loss > remap::most_in_move) return by_share(state, target, Real(loss_in_piece) / loss);
  boundaries.before_remap(state, target);
  remap.move(state);
  return Outcome::moved;
}

Outcome Moves::to(State& state, const NodeVectors& target, Real loss) const {
  for (int piece = 0; piece < most_pieces; ++piece) {
    const Outcome outcome = towards(state, target, loss);
    if (outcome == Outcome::failed || loss <= remap::most_in_move) return outcome;
    loss = remap.sweep(state, target);
  }
  return Outcome::failed;
}

}  // namespace rankine::motion
