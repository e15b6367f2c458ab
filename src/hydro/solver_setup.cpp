#include "accel/system/phases.hpp"
#include "hydro/boundary/host/support.hpp"
#include "hydro/models/models.hpp"
#include "hydro/setup/regions.hpp"
#include "hydro/setup/soundness.hpp"
#include "hydro/solver_parts.hpp"

namespace rankine {

Solver::Parts::Parts(const Queue& queue, const Mesh& run_mesh, Problem run_problem, Kernels wanted,
                     const HostState& host, const Progress& start, const BoundaryLayout& layout,
                     const DrawnWalls& walls)
    : mesh(run_mesh),
      problem(std::move(run_problem)),
      wanted_kernels(wanted),
      kernels(wanted),
      progress(start),
      wall_notes(walls.notes),
      topology(queue, mesh, layout.beyond_faces(problem)),
      state(queue, mesh, problem, host, supported_gravity(mesh, problem, layout)),
      drives(mesh, problem, layout.given_conditions),
      contact(mesh, problem, layout, state, host.checked, progress.surface),
      boundaries(mesh, problem, state, layout, walls, drives, contact),
      sources(problem, topology, queue),
      wall_watch(
          queue, mesh,
          problem.motion == MeshMotion::eulerian ? AllWalls() : AllWalls(mesh, layout, walls),
          state.positions()),
      gauges(queue, topology, problem, layout, walls, boundaries, progress, progress,
             state.observed()) {
  if (std::ranges::any_of(problem.boundaries, [](const BoundaryCondition& condition) {
        return condition.outside.has_value();
      }))
    open_sides.emplace(mesh, problem, state, layout, drives, boundaries.corner_loads(), host);
  wall_watch.resume(host.checked);
  if (std::ranges::count(problem.gauges, Gauge::Kind::faces, &Gauge::kind) > 0)
    boundaries.record_impulses();
}

void Solver::Parts::make_cycle() {
  cycle.reset();
  cycle = with_model(state, [&]<class Model>(std::type_identity<Model>) {
    if (!is_fused(kernels)) {
      return make_plain_cycle<Model>(
          topology, state, boundaries,
          kernels == Kernels::plain ? ForceAssembly::gather : ForceAssembly::atomic);
    }
    // A heavy model is faster if it stores its forces, but a remap needs that memory.
    const bool is_remapping = progress.stage != MeshStage::lagrangian;
    const bool recomputes = Model::is_light || (Model::can_recompute && is_remapping);
    kernels = recomputes ? wanted_kernels : Kernels::fused_storing;
    return kernels == Kernels::fused
               ? make_fused_cycle<Model, !Model::can_recompute>(topology, state, boundaries)
               : make_fused_cycle<Model, true>(topology, state, boundaries);
  });
}

Solver::Solver(const Queue& queue, const Mesh& mesh, const Problem& problem, Kernels kernels,
               HostState state, const std::optional<Progress>& progress)
    : parts_([&] {
        const Phase phase("setup::boundaries");
        const BoundaryLayout layout(mesh, problem);
        const Progress start = progress.value_or(Progress{});
        const MeshMotion motion =
            start.stage == MeshStage::eulerian ? MeshMotion::eulerian : problem.motion;
        return std::make_unique<Parts>(
            queue, mesh, without_absent_materials(mesh, problem, layout.conditions), kernels,
            HostState(std::move(state)), start, layout, DrawnWalls(mesh, problem, layout, motion));
      }()) {
  // The host's copy of the state has been freed by now, which makes room for the set-up of these
  // two.
  const Phase phase("setup::cycle");
  Parts& run = *parts_;
  if (!queue.on_device()) release_free_memory();
  if (!progress) run.boundaries.constrain_initial();
  run.mover = std::make_unique<MeshMover>(
      run.problem, run.topology, run.state, run.boundaries,
      run.open_sides ? run.open_sides->crossings() : ArrayView<const Crossing>(), run.progress,
      !is_fused(kernels));
  run.make_cycle();
  run.topology.release_host_lists();
  if (!queue.on_device()) release_free_memory();
  if (progress) return;

  TimeStep start(mesh.comm, 0, 0, 0);
  start.limit_next_step(run.cycle->initial_step_rate());
  if (start.has_broken_down()) report_breakdown(0);
  run.progress.next_dt = Scheme::first_step_share * start.next_limit();
  run.contact.after_step(run.now());
  refuse_corner_of_fluids(run.contact.corner_of_fluids(), run.problem);
  run.gauges.sample(run.state.observed(), false);
}

Solver::~Solver() { wait(); }

}  // namespace rankine
