// One step of a run, from top to bottom. solver_setup.cpp makes its parts, and solver_output.cpp
// reads them.

#include "hydro/lagrange/mixed_cells.hpp"
#include "hydro/motion/thresholds.hpp"
#include "hydro/solver_parts.hpp"

namespace rankine {

int Solver::step(double end, int request) {
  Parts& run = *parts_;
  State& state = run.state;
  Progress& progress = run.progress;
  const Region region("cycle");
  totals_.reset();

  // 1. Choose the step. The cells found their limit in the step before.
  const auto [allowed, longest_next] = choose_step(end);
  const bool last = allowed == end - progress.time;
  const auto dt = static_cast<Real>(allowed);
  state.time = static_cast<Real>(progress.time);
  state.last_dt = static_cast<Real>(progress.last_dt);

  // 2. Prepare what the cycle takes as given: the sources, and the pressures that are not a pure
  // cell's.
  run.gauges.sample_if_flushed(state.observed());
  run.sources.add_half(state, dt);
  run.mover->before_step(*run.cycle);
  find_mixed_pressures(run.topology, state, dt);
  if (run.open_sides) run.open_sides->before_step(progress, dt);
  run.boundaries.before_step(dt);

  // 3. Take the Lagrangian step, in which the nodes move with the material. See plain_cycle.cpp.
  TimeStep step(run.mesh.comm, progress.time, dt, request);
  run.cycle->begin(dt);
  run.gauges.sample_beside_cycle(state.observed());
  run.cycle->advance(step);
  if (step.has_broken_down()) report_breakdown(dt);
  progress.cycle += 1;
  progress.time = last ? end : progress.time + dt;
  progress.last_dt = dt;
  cell_limit_ = step.next_limit();
  progress.next_dt = lesser(cell_limit_, last ? progress.next_dt : longest_next);
  run.gauges.follow_material(state.observed(), is_remapping() || step.is_tangling() || last);

  // 4. Complete what was prepared in 2. Most of that reads the cells, and so needs them flushed.
  if (run.sources.heats_cells() || state.has_mixed_cells ||
      (run.open_sides && run.open_sides->reads_cells()) || run.boundaries.reads_cells())
    run.cycle->flush();
  run.sources.add_half(state, dt);
  run.boundaries.after_step(dt);
  share_mixed_work(run.topology, state);
  if (run.open_sides) run.open_sides->after_step(progress);
  if (const WorstCell inside = run.contact.after_step(run.now()); inside.found())
    throw failed_contact(inside, inside.kind == Contact::cut_by_chord, run.now());

  // 5. If the mesh needs it, move the nodes and remap the state. See remap/plain_remap.cpp.
  const bool was_remapping = is_remapping();
  if (!run.mover->after_step(*run.cycle, step, has_crossed_wall(), last)) report_tangling();
  if (last) mend_mesh();
  if (is_remapping() != was_remapping) run.make_cycle();

  // 6. Let the gauges look at the result.
  run.gauges.sample(state.observed(), last);
  if (run.gauges.batch_is_full()) finish_gauge_batch();
  return step.request();
}

Solver::ChosenStep Solver::choose_step(double end) {
  Parts& run = *parts_;
  const CycleAndTime next{cycle() + 1, time()};
  const auto has_collapsed = [&](double dt) {
    return dt != end - next.time && !(dt > Scheme::collapsed_step * next.time);
  };
  double dt = lesser(run.progress.next_dt, end - next.time);
  if (has_collapsed(dt)) Diagnosis(run.mesh, run.problem, state(), next).report_collapse(dt);
  dt = lesser(dt, run.problem.max_step);
  dt = run.contact.limit_step(run.now(), dt);
  const Drives::Step driven = run.drives.limit_step(next.time, dt, end);
  if (driven.dt < dt && has_collapsed(driven.dt)) throw drive_too_abrupt(driven.dt, next);
  return {driven.dt, driven.ends_at_kink ? dt : Scheme::step_growth * static_cast<Real>(driven.dt)};
}

// A mesh that folds through a wall is tangling, whatever its cells' distortion. Smoothing draws it
// back by a part of a cell in each cycle, so it is given some time.
bool Solver::has_crossed_wall() {
  Parts& run = *parts_;
  if (mesh_stage() == MeshStage::eulerian || cycle() % motion::cycles_between_wall_checks != 0)
    return false;
  int& crossed_checks = run.progress.crossed_checks;
  crossed_checks = run.wall_watch.finds_crossing(run.state.positions()) ? crossed_checks + 1 : 0;
  if (crossed_checks > (run.mover->may_remap() ? motion::most_crossed_checks : 0))
    run.wall_watch.check(run.now(), run.state.positions());
  return crossed_checks > 0 ||
         (run.mover->may_remap() &&
          run.mover->is_too_deep(*run.cycle, run.wall_watch.deepest_chord(run.state.positions())));
}

// Smoothing needs some cycles to untangle a mesh, and the run may end before it has had them.
void Solver::mend_mesh() {
  Parts& run = *parts_;
  for (int round = 0; round < motion::most_final_smoothings; ++round) {
    if (!run.mover->may_remap() || mesh_stage() == MeshStage::eulerian) return;
    run.cycle->flush();
    const bool has_crossed =
        run.wall_watch.finds_crossing(run.state.positions(), WallWatch::Margin::none);
    if (!has_crossed && (!is_remapping() ||
                         Diagnosis(run.mesh, run.problem, state(), run.now()).count_tangled() == 0))
      return;
    if (!run.mover->mend(has_crossed)) report_tangling();
  }
}

void Solver::check_walls() {
  Parts& run = *parts_;
  if (mesh_stage() == MeshStage::eulerian) return;
  run.wall_watch.check(
      run.now(), run.state.positions(),
      run.mover->may_remap() ? WallWatch::Margin::none : WallWatch::Margin::tolerance);
}

void Solver::report_breakdown(Real dt) {
  const HostState host = state();
  const Diagnosis diagnosis(parts_->mesh, parts_->problem, host, {cycle() + 1, time()});
  diagnosis.check_cells_after(dt / 2);
  diagnosis.report_collapse(0);
}

void Solver::report_tangling() {
  const HostState host = state();
  const Diagnosis diagnosis(parts_->mesh, parts_->problem, host, parts_->now());
  diagnosis.check_cells_after(0);
  diagnosis.report_tangling();
}

}  // namespace rankine
