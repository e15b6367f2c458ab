#include "hydro/motion/smoothed_mesh.hpp"

#include "hydro/motion/thresholds.hpp"
#include "hydro/remap/cell_transport.hpp"

namespace rankine::motion {

SmoothedMesh::SmoothedMesh(const State& state, const Moves& moves, const Drift& drift)
    : moves_(moves),
      drift_(drift),
      rezone_(state, moves.work, moves.boundaries),
      target_(state.queue, "remap::target", state.nodes()) {}

bool SmoothedMesh::is_distorted(const State& state) const {
  return rezone_.least_quality(state) < good_quality;
}

bool SmoothedMesh::aim_at_smoother(const State& state, Pace pace, double dt) {
  copy_own(state.position, target_);
  aim(state, pace, steps_per_smoothing, dt);
  return loss_ <= remap::most_in_move;
}

void SmoothedMesh::aim_at_start_of_step(const State& state, double dt) {
  const remap::StayingNodes stays = rezone_.staying();
  const NodeVectors start = drift_.follow(state, target_.read(), stays);
  const auto now = state.position.read();
  const auto target = target_.write();
  for_each(
      state.queue, "motion::start", state.nodes(),
      KOKKOS_LAMBDA(Node node) { target[node] = stays(node) ? now[node] : start[node]; });
  aim(state, Pace::of_flow, 1, dt);
}

void SmoothedMesh::aim(const State& state, Pace pace, int sweeps, double dt) {
  rezone_.smooth(state, target_, sweeps);
  shorten_moves(state, longest_move(moves_.work.topology.mesh().comm, state, pace, sweeps * dt),
                target_);
  moves_.boundaries.return_to_curved_walls(state, target_);
  loss_ = moves_.remap.sweep(state, target_.read());
}

// The target of a crushed cell may be inside out. The mesh then goes only part of the way.
Outcome SmoothedMesh::move(State& state) const {
  const NodeVectors target = target_.read();
  return loss_ <= remap::most_in_move || !moves_.way_is_clear(state, target)
             ? moves_.towards(state, target, loss_)
             : moves_.to(state, target, loss_);
}

}  // namespace rankine::motion
