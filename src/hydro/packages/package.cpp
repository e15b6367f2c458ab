#include "hydro/packages/package.hpp"

#include "hydro/boundary/host/support.hpp"
#include "hydro/models/models.hpp"

namespace rankine {

Core::Core(const Queue& queue, const Mesh& run_mesh, const Problem& run_problem, Kernels wanted,
           const HostState& host, const Progress& start, const BoundaryLayout& layout,
           const DrawnWalls& walls)
    : mesh(run_mesh),
      problem(run_problem),
      kernels(wanted),
      progress(start),
      conditions(layout.conditions),
      state(queue, mesh, problem, host, supported_gravity(mesh, problem, layout)),
      drives(mesh, problem, layout.given_conditions),
      boundaries(mesh, state, layout, walls, drives),
      walls_sweep_volume(walls.sweep_volume) {
  if (WallGaps::are_needed(problem, walls)) gaps.emplace(mesh, state, problem, layout);
  if (std::ranges::any_of(problem.boundaries, [](const BoundaryCondition& condition) {
        return condition.outside.has_value();
      }))
    open_sides.emplace(mesh, problem, state, layout, drives, boundaries.corner_loads(), host);
}

void Core::make_cycle() {
  cycle.reset();
  cycle = with_model(state, [&]<class Model>(std::type_identity<Model>) {
    if (!is_fused(kernels)) {
      return make_plain_cycle<Model>(
          mesh, state, boundaries,
          kernels == Kernels::plain ? ForceAssembly::gather : ForceAssembly::atomic);
    }
    if (!Model::can_recompute) kernels = Kernels::fused_storing;
    return kernels == Kernels::fused
               ? make_fused_cycle<Model, !Model::can_recompute>(mesh, state, boundaries)
               : make_fused_cycle<Model, true>(mesh, state, boundaries);
  });
}

void Core::redraw_walls() {
  const BoundaryLayout layout(mesh, problem);
  const DrawnWalls walls(mesh, problem, layout, MeshMotion::eulerian);
  boundaries.redraw_walls(walls);
  walls_sweep_volume = walls.sweep_volume;
  if (!gaps && WallGaps::are_needed(problem, walls)) gaps.emplace(mesh, state, problem, layout);
}

HostState Core::host_state() {
  cycle->flush();
  state.queue.barrier();
  cycle->release_work_arrays();
  return state.to_host();
}

}  // namespace rankine
