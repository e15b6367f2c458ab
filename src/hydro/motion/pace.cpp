#include "hydro/motion/pace.hpp"

#include "accel/reduce.hpp"
#include "hydro/motion/thresholds.hpp"
#include "mesh/search/bounds.hpp"

namespace rankine::motion {

double range_of_velocities(const Communicator& comm, const State& state) {
  const auto u = state.velocity.read();
  const Bounds range = comm.all_reduce(reduce<Bounds>(
      state.queue, "motion::pace", state.nodes(),
      KOKKOS_LAMBDA(Node node, Bounds & bounds) { bounds.add(vector_cast<double>(u[node])); }));
  return norm(range.high - range.low);
}

Real longest_move(const Communicator& comm, const State& state, Pace pace, double time) {
  if (pace == Pace::free) return std::numeric_limits<Real>::infinity();
  return static_cast<Real>(pace_over_flow * time * range_of_velocities(comm, state));
}

Real distance_to(const Communicator& comm, const State& state, const NodeVectors& target) {
  const auto x = state.position.read();
  const auto longest = reduce<Max<Real>>(
      state.queue, "motion::distance", state.nodes(),
      KOKKOS_LAMBDA(Node node, Max<Real> & most) { most.add(norm(target[node] - x[node])); });
  return comm.all_reduce(longest).value();
}

void shorten_moves(const State& state, Real distance, const Field<Node, Real3>& target) {
  const auto x = state.position.read();
  const auto goal = target.write();
  for_each(
      state.queue, "motion::shorten", state.nodes(), KOKKOS_LAMBDA(Node node) {
        const Real3 move = goal[node] - x[node];
        if (norm(move) > distance) goal[node] = madd(distance / norm(move), move, x[node]);
      });
}

}  // namespace rankine::motion
