#include "hydro/motion/eulerian_mesh.hpp"

#include "hydro/motion/thresholds.hpp"

namespace rankine::motion {

Outcome EulerianMesh::try_first_return(Pace pace) {
  core_.cycle->flush();
  Progress& progress = core_.progress;
  progress.return_cycle = progress.remap_cycle = progress.cycle;
  progress.is_returning = false;
  const remap::NodeVectors target = home();
  if (!way_is_clear(core_, remap_, target)) return Outcome::stayed;
  const Real loss = remap_.sweep({target, 1});
  const Real share = longest_move(core_, pace, steps_per_smoothing) / distance_to(core_, target);
  progress.is_returning = share < 1 && share * loss < Real(slow_move);
  if (progress.is_returning) return move_by_share(core_, remap_, {target, share});
  progress.next_dt = step_after_return * progress.last_dt;
  return move_to(core_, remap_, target, loss);
}

// Each remap smears the flow, so it waits until another step would take too much of a cell. A
// measurement costs a third of a remap, so in most cycles the last rate is extrapolated.
Outcome EulerianMesh::return_if_due(const TimeStep& step, bool last) {
  const Real dt = step.dt();
  Progress& progress = core_.progress;
  const bool has_interfaces = core_.state.has_mixed_cells;
  const double most = has_interfaces ? most_swept_with_interfaces : most_swept;
  const GlobalId most_steps =
      core_.walls_sweep_volume ? most_steps_beside_sweeping_walls : most_steps_between_remaps;
  const bool is_first_step = progress.cycle == progress.return_cycle + 1;
  // The step after the first return was cut only because the cells' limit was not known.
  if (is_first_step && progress.return_cycle > 0) progress.next_dt = step.next_limit();

  progress.unmeasured_time += dt;
  const auto is_due = [&] {
    return last || progress.cycle - progress.remap_cycle >= most_steps ||
           progress.swept_share + progress.sweep_rate * (progress.unmeasured_time + dt) > most;
  };
  Outcome outcome = Outcome::stayed;
  const bool is_stale = is_first_step || progress.unmeasured_time > steps_between_rates * dt;
  if (const bool expected = is_due(); expected || is_stale) {
    core_.cycle->flush();
    const remap::NodeVectors target = home();
    const Real loss = remap_.sweep({target, 1});
    progress.sweep_rate = greater(loss - progress.swept_share, 0.0) / progress.unmeasured_time;
    progress.swept_share = loss;
    progress.unmeasured_time = 0;
    if (expected || is_due() || loss == 0 || !std::isfinite(loss)) {
      outcome = move_to(core_, remap_, target, loss);
      progress.swept_share = 0;
      progress.remap_cycle = progress.cycle;
    }
  }

  const double longest = most / progress.sweep_rate;
  const bool two_fit =
      step.next_limit() <
      (has_interfaces ? longest_halved_step_with_interfaces : longest_halved_step) * longest;
  progress.next_dt = lesser(two_fit ? halved_step * longest : longest, progress.next_dt);
  return outcome;
}

std::optional<HostState> EulerianMesh::preview(const HostState& present) {
  const auto energies = remap_.energy_in().to_host_array();
  const auto work = core_.boundaries.work_at_nodes().to_host_array();
  const auto given = core_.gaps ? core_.gaps->energy_given().to_host_array() : HostArray<double>();
  const remap::NodeVectors target = home();
  std::optional<HostState> remapped;
  if (move_to(core_, remap_, target, remap_.sweep({target, 1})) == Outcome::moved)
    remapped = core_.state.to_host();
  core_.state.copy_from(present);
  remap_.adopt_parts();
  remap_.energy_in().copy_from(energies);
  core_.boundaries.work_at_nodes().copy_from(work);
  if (core_.gaps) core_.gaps->energy_given().copy_from(given);
  return remapped;
}

}  // namespace rankine::motion
