#include "hydro/motion/eulerian_mesh.hpp"

#include "hydro/motion/thresholds.hpp"

namespace rankine::motion {

Outcome EulerianMesh::try_first_return(State& state, Pace pace) {
  const Communicator& comm = moves_.work.topology.mesh().comm;
  progress_.return_cycle = progress_.remap_cycle = progress_.cycle;
  progress_.is_returning = false;
  const NodeVectors target = home(state);
  if (!moves_.way_is_clear(state, target)) return Outcome::stayed;
  const Real loss = moves_.remap.sweep(state, target);
  const Real share = longest_move(comm, state, pace, steps_per_smoothing * progress_.last_dt) /
                     distance_to(comm, state, target);
  const double slow =
      moves_.boundaries.walls_sweep_volume() ? slow_move_beside_sweeping_walls : slow_move;
  progress_.is_returning = share < 1 && share * loss < slow;
  if (progress_.is_returning) return moves_.by_share(state, target, share);
  progress_.next_dt = step_after_return * progress_.last_dt;
  return moves_.to(state, target, loss);
}

// Each remap smears the flow, so it waits until another step would take too much of a cell. A
// measurement costs about a cycle, so in most cycles the last rate is extrapolated.
Outcome EulerianMesh::return_if_due(State& state, Cycle& cycle, const TimeStep& step, bool last) {
  const Real dt = step.dt();
  const bool has_interfaces = state.has_mixed_cells;
  const double most = has_interfaces ? most_swept_with_interfaces : most_swept;
  const GlobalId most_steps = moves_.boundaries.walls_sweep_volume()
                                  ? most_steps_beside_sweeping_walls
                                  : most_steps_between_remaps;
  const bool is_first_step = progress_.cycle == progress_.return_cycle + 1;
  // The step after the first return was cut only because the cells' limit was not known.
  if (is_first_step && progress_.return_cycle > 0) progress_.next_dt = step.next_limit();

  progress_.unmeasured_time += dt;
  const auto is_due = [&] {
    return last || progress_.cycle - progress_.remap_cycle >= most_steps ||
           progress_.swept_share + progress_.sweep_rate * (progress_.unmeasured_time + dt) > most;
  };
  Outcome outcome = Outcome::stayed;
  const bool is_stale = is_first_step || progress_.unmeasured_time > steps_between_rates * dt;
  if (const bool expected = is_due(); expected || is_stale) {
    cycle.flush();
    const NodeVectors target = home(state);
    const Real loss =
        expected ? moves_.remap.sweep(state, target) : moves_.work.largest_loss(state, target);
    progress_.sweep_rate = greater(loss - progress_.swept_share, 0.0) / progress_.unmeasured_time;
    progress_.swept_share = loss;
    progress_.unmeasured_time = 0;
    if (expected || is_due() || loss == 0 || !std::isfinite(loss)) {
      outcome = moves_.to(state, target, expected ? loss : moves_.remap.sweep(state, target));
      progress_.swept_share = 0;
      progress_.remap_cycle = progress_.cycle;
    }
  }

  const double longest = most / progress_.sweep_rate;
  const bool two_fit =
      step.next_limit() <
      (has_interfaces ? longest_halved_step_with_interfaces : longest_halved_step) * longest;
  progress_.next_dt = lesser(two_fit ? halved_step * longest : longest, progress_.next_dt);
  return outcome;
}

std::optional<HostState> EulerianMesh::returned(const State& state) const {
  State copy = state.copy();
  const NodeVectors target = home(copy);
  if (moves_.to(copy, target, moves_.remap.sweep(copy, target)) == Outcome::failed) return {};
  return copy.to_host();
}

}  // namespace rankine::motion
