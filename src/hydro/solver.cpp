#include "hydro/solver.hpp"

#include "accel/system/phases.hpp"
#include "hydro/observe/gauges/gauges.hpp"
#include "hydro/motion/mesh_mover.hpp"
#include "hydro/packages/sources.hpp"
#include "hydro/setup/regions.hpp"

namespace rankine {
namespace {

constexpr double first_step_share = 0.1;
constexpr double step_growth = 1.1;
/// A step below this fraction of the elapsed time has collapsed: the run would never finish.
constexpr double collapsed_step = 1e-8;

}  // namespace

struct Solver::Parts : Core {
  Parts(const Queue& queue, const Mesh& run_mesh, const Problem& run_problem, Kernels wanted,
        const HostState& host, const Progress& start, const BoundaryLayout& layout,
        const DrawnWalls& walls)
      : Core(queue, run_mesh, run_problem, wanted, host, start, layout, walls),
        wall_notes(walls.notes) {
    if (problem.taylor_green_source) packages.push_back(make_taylor_green_source(*this));
    if (!(problem.gravity == Point{})) packages.push_back(make_gravity_work(*this));
    if (!problem.gauges.empty())
      packages.push_back(gauges = std::make_shared<Gauges>(*this, layout));
    guard = std::make_shared<MeshGuard>(*this, layout, walls, host.checked);
    packages.push_back(guard);
  }

  std::vector<std::string> wall_notes;
  std::vector<std::shared_ptr<Package>> packages;  ///< They are called in this order.
  std::shared_ptr<MeshGuard> guard;
  std::shared_ptr<Gauges> gauges;
};

Solver::Solver(const Queue& queue, const Mesh& mesh, const Problem& problem, Kernels kernels,
               HostState state, const std::optional<Progress>& progress)
    : parts_([&] {
        const Phase phase("setup::boundaries");
        const BoundaryLayout layout(mesh, problem);
        const Progress start = progress.value_or(Progress{});
        const MeshMotion motion =
            start.stage == MeshStage::eulerian ? MeshMotion::eulerian : problem.motion;
        return std::make_unique<Parts>(
            queue, mesh, without_absent_materials(mesh, problem, layout.conditions), kernels, state,
            start, layout, DrawnWalls(mesh, problem, layout, motion));
      }()) {
  const Phase phase("setup::cycle");
  state = {};
  release_free_memory();
  if (!progress) parts_->boundaries.constrain_initial();
  parts_->guard->start();
  release_free_memory();
  if (!progress) choose_first_step();
  if (parts_->gauges && !progress) parts_->gauges->start();
}

void Solver::choose_first_step() {
  TimeStep start(parts_->mesh.comm, parts_->state.queue, 0, 0, 0);
  start.limit_next_step(parts_->cycle->initial_step_rate());
  if (start.has_broken_down()) report_breakdown(0);
  parts_->progress.next_dt = first_step_share * start.next_limit();
}

Solver::~Solver() { wait(); }

Solver::ChosenStep Solver::choose_step(double end) {
  const CycleAndTime now{cycle() + 1, time()};
  const auto has_collapsed = [&](double dt) {
    return dt != end - now.time && !(dt > collapsed_step * now.time);
  };
  double dt = lesser(parts_->progress.next_dt, end - now.time);
  if (has_collapsed(dt)) Diagnosis(parts_->mesh, parts_->problem, state(), now).report_collapse(dt);
  dt = lesser(dt, parts_->problem.max_step);
  for (const auto& package : parts_->packages) dt = package->limit_step(dt);
  const Drives::Step driven = parts_->drives.limit_step(now.time, dt, end);
  if (driven.dt < dt && has_collapsed(driven.dt)) throw drive_too_abrupt(driven.dt, now);
  return {driven.dt, driven.ends_at_kink ? dt : step_growth * static_cast<Real>(driven.dt)};
}

int Solver::step(double end, int request) {
  Progress& progress = parts_->progress;
  totals_.reset();
  const auto [allowed, longest_next] = choose_step(end);
  const bool last = allowed == end - progress.time;
  const auto dt = static_cast<Real>(allowed);

  TimeStep step(parts_->mesh.comm, parts_->state.queue, progress.time, dt, request);
  parts_->state.time = static_cast<Real>(progress.time);
  parts_->state.last_dt = static_cast<Real>(progress.last_dt);
  for (const auto& package : parts_->packages) package->before_step(dt);
  step.after_deferred_update = [this] {
    for (const auto& package : parts_->packages) package->observe_last_step();
  };
  parts_->cycle->advance(step);
  if (step.has_broken_down()) report_breakdown(dt);

  progress.cycle += 1;
  progress.time = last ? end : progress.time + dt;
  progress.last_dt = dt;
  cell_limit_ = step.next_limit();
  progress.next_dt = lesser(cell_limit_, last ? progress.next_dt : longest_next);
  for (const auto& package : parts_->packages) package->after_step(step, last);
  for (const auto& package : parts_->packages) package->observe();
  return step.request();
}

void Solver::report_breakdown(Real dt) {
  const HostState host = state();
  const Diagnosis diagnosis(parts_->mesh, parts_->problem, host, {cycle() + 1, time()});
  diagnosis.check_cells_after(dt / 2);
  diagnosis.report_collapse(0);
}

void Solver::wait() const { parts_->state.queue.barrier(); }

void Solver::flush() {
  parts_->cycle->flush();
  wait();
}

Progress Solver::progress() {
  if (parts_->gauges) parts_->gauges->finish_batch();
  return progress_and_work();
}

Progress Solver::progress_and_work() {
  flush();
  Progress now = parts_->progress;
  now.boundary_work += parts_->mesh.comm.all_reduce(parts_->boundaries.work()).value();
  for (const auto& package : parts_->packages) package->report(now);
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

std::vector<GaugeRow> Solver::take_gauge_rows(bool all) {
  return parts_->gauges ? parts_->gauges->take_rows(all) : std::vector<GaugeRow>();
}

bool Solver::has_gauge_rows() const { return parts_->gauges && parts_->gauges->has_rows(); }

HostState Solver::state() {
  HostState host = parts_->host_state();
  host.checked = parts_->guard->checked_positions();
  if (parts_->open_sides) parts_->open_sides->save(host);
  return host;
}

void Solver::check_contact() { parts_->guard->check_contact(); }
const Problem& Solver::problem() const { return parts_->problem; }
const std::vector<std::string>& Solver::wall_notes() const { return parts_->wall_notes; }
HostState Solver::state_on_fixed_mesh() { return parts_->guard->state_on_fixed_mesh(); }
GlobalId Solver::cycle() const { return parts_->progress.cycle; }
double Solver::time() const { return parts_->progress.time; }
double Solver::last_dt() const { return parts_->progress.last_dt; }
MeshStage Solver::mesh_stage() const { return parts_->progress.stage; }
GlobalId Solver::remaps() const { return parts_->progress.remaps; }
Kernels Solver::kernels() const { return parts_->kernels; }

}  // namespace rankine
