#include "hydro/motion/pace.hpp"

#include "accel/reduce.hpp"
#include "hydro/motion/thresholds.hpp"
#include "mesh/search/bounds.hpp"

namespace rankine::motion {

Real longest_move(const Core& core, Pace pace, int steps) {
  if (pace == Pace::free) return std::numeric_limits<Real>::infinity();
  const auto u = core.state.velocity.read();
  // The range of the velocities is the same in every frame.
  const Bounds range = core.mesh.comm.all_reduce(reduce<Bounds>(
      core.state.queue, "motion::pace", core.state.nodes(),
      KOKKOS_LAMBDA(Node node, Bounds & bounds) { bounds.add(vector_cast<double>(u[node])); }));
  return static_cast<Real>(pace_over_flow * steps * core.progress.last_dt *
                           norm(range.high - range.low));
}

Real distance_to(const Core& core, const remap::NodeVectors& target) {
  const auto x = core.state.position.read();
  const auto longest = reduce<Max<Real>>(
      core.state.queue, "motion::distance", core.state.nodes(),
      KOKKOS_LAMBDA(Node node, Max<Real> & most) { most.add(norm(target[node] - x[node])); });
  return core.mesh.comm.all_reduce(longest).value();
}

void shorten_moves(const Core& core, Real distance, const Field<Node, Real3>& target) {
  const auto x = core.state.position.read();
  const auto goal = target.write();
  for_each(
      core.state.queue, "motion::shorten", core.state.nodes(), KOKKOS_LAMBDA(Node node) {
        const Real3 move = goal[node] - x[node];
        if (norm(move) > distance) goal[node] = madd(distance / norm(move), move, x[node]);
      });
  core.boundaries.return_to_curved_walls(target);
}

}  // namespace rankine::motion
