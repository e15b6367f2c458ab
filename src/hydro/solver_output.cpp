// What the output reads of a run. None of it changes the result.

#include "hydro/solver_parts.hpp"

namespace rankine {

void Solver::wait() const { parts_->state.queue.barrier(); }

void Solver::flush() {
  parts_->cycle->flush();
  wait();
}

Progress Solver::progress() {
  finish_gauge_batch();
  return progress_and_work();
}

Progress Solver::progress_and_work() {
  flush();
  Progress now = parts_->progress;
  now.boundary_work += parts_->boundaries.work() + parts_->mover->energy_in();
  now.source_work += parts_->sources.work();
  return now;
}

Totals Solver::totals() {
  if (totals_) return *totals_;
  const Progress now = progress_and_work();
  Totals totals = sum_state(parts_->mesh, parts_->state);
  totals.boundary_work = now.boundary_work;
  totals.source_work = now.source_work;
  totals_ = totals;
  return totals;
}

void Solver::release_work_arrays() {
  flush();
  parts_->cycle->release_work_arrays();
}

HostState Solver::state() {
  release_work_arrays();
  HostState host = parts_->state.to_host();
  parts_->contact.save(host.checked);
  parts_->wall_watch.save(host.checked);
  if (parts_->open_sides) parts_->open_sides->save(host);
  return host;
}

HostState Solver::state_on_fixed_mesh() {
  release_work_arrays();
  // Output must not end a run, so a state that cannot be remapped is shown as it is.
  std::optional<HostState> returned = parts_->mover->returned_state();
  return returned ? std::move(*returned) : parts_->state.to_host();
}

void Solver::finish_gauge_batch() {
  parts_->cycle->flush();
  parts_->gauges.finish_batch(parts_->state.observed());
}

std::vector<GaugeRow> Solver::take_gauge_rows(bool all) {
  if (all) finish_gauge_batch();
  return parts_->gauges.take_rows();
}

bool Solver::has_gauge_rows() const { return parts_->gauges.has_rows(); }
const Problem& Solver::problem() const { return parts_->problem; }
const std::vector<std::string>& Solver::wall_notes() const { return parts_->wall_notes; }
GlobalId Solver::cycle() const { return parts_->progress.cycle; }
double Solver::time() const { return parts_->progress.time; }
double Solver::last_dt() const { return parts_->progress.last_dt; }
MeshStage Solver::mesh_stage() const { return parts_->progress.stage; }
GlobalId Solver::remaps() const { return parts_->progress.remaps; }
Kernels Solver::kernels() const { return parts_->kernels; }

}  // namespace rankine
