#include "hydro/packages/mesh_guard.hpp"

#include "hydro/models/models.hpp"

namespace rankine {

MeshGuard::MeshGuard(Core& core, const BoundaryLayout& layout, const DrawnWalls& walls,
                     const CheckedPositions& checked)
    : core_(core),
      contact_(core.mesh, core.problem, core.state, layout, walls, core.progress),
      walls_(core.mesh, core.state,
             core.problem.motion == MeshMotion::eulerian
                 ? std::vector<WallFacet>()
                 : gather_all_walls(core.mesh, layout, walls),
             walls.unit_cell) {
  contact_.resume(checked);
  walls_.resume(checked);
}

CheckedPositions MeshGuard::checked_positions() const {
  CheckedPositions checked;
  contact_.save(checked);
  walls_.save(checked);
  return checked;
}

void MeshGuard::start() {
  if (core_.progress.remapping || core_.problem.remaps_from_start()) return start_remapping();
  core_.make_cycle();
  if (may_start_remapping()) shear_.emplace(core_.mesh, core_.state);
}

bool MeshGuard::may_start_remapping() const {
  return core_.problem.motion == MeshMotion::automatic && !remap_ && !core_.state.has_strength;
}

void MeshGuard::start_remapping() {
  State& state = core_.state;
  if (core_.cycle) core_.cycle->flush();
  state.has_mixed_cells = core_.problem.has_several_materials();
  if (!core_.cycle || state.has_mixed_cells) core_.make_cycle();
  remap_ = with_geometry(state.geometry, [&]<Geometry G>(std::integral_constant<Geometry, G>) {
    return make_remap<G>(core_);
  });
  core_.progress.remapping = true;
}

double MeshGuard::limit_step(double dt) {
  if (core_.problem.motion == MeshMotion::eulerian) return dt;
  const CycleAndTime now{core_.progress.cycle + 1, core_.progress.time};
  if (WallWatch::is_due(now.cycle)) watch_walls(now);
  if (shear_ && !remap_ && ShearWatch::is_due(now.cycle) &&
      shear_->finds_slivers(core_.cycle->pending_drift()))
    start_remapping();
  return contact_.limit_step(now, dt, core_.cycle->pending_drift());
}

// A mesh that folds through a wall is tangling, whatever its cells' distortion. ALE draws it back
// by a part of a cell in each cycle, so it is given some time.
void MeshGuard::watch_walls(CycleAndTime now) {
  constexpr int most_crossed_checks = 8;
  int& crossed_checks = core_.progress.crossed_checks;
  crossed_checks = walls_.finds_crossing(core_.cycle->pending_drift()) ? crossed_checks + 1 : 0;
  if (crossed_checks == 0) return;
  if (may_start_remapping()) start_remapping();
  if (!remap_ || crossed_checks > most_crossed_checks)
    walls_.check(now, core_.cycle->pending_drift());
}

void MeshGuard::before_step(Real dt) {
  const bool watching = core_.problem.motion == MeshMotion::automatic && !remap_;
  core_.state.tangling_limit = watching ? static_cast<Real>(core_.mesh.dimension) + Scheme::tangled
                                        : std::numeric_limits<Real>::infinity();
  if (remap_) remap_->before_step(dt);
}

void MeshGuard::after_step(const TimeStep& step, bool last) {
  if (remap_) {
    record(remap_->after_step(step, last));
  } else if (step.is_tangling()) {
    may_start_remapping() ? start_remapping() : report_tangling();
  }
  if (last && core_.problem.motion != MeshMotion::eulerian) untangle();
}

// ALE needs some cycles to untangle a mesh, and the run may end before it has had them.
void MeshGuard::untangle() {
  constexpr int most_sweeps = 200;
  const auto crosses_wall = [&] { return walls_.finds_crossing(core_.cycle->pending_drift()); };
  if (may_start_remapping() && crosses_wall()) start_remapping();
  for (int sweep = 0; remap_ && sweep < most_sweeps; ++sweep) {
    if (!crosses_wall() &&
        Diagnosis(core_.mesh, core_.problem, core_.host_state(), core_.now()).count_tangled() == 0)
      return;
    record(remap_->relax());
  }
}

void MeshGuard::record(Remap::Outcome outcome) {
  if (outcome == Remap::Outcome::failed) report_tangling();
  if (outcome == Remap::Outcome::moved) ++core_.progress.remaps;
}

void MeshGuard::report_tangling() {
  const HostState host = core_.host_state();
  const Diagnosis diagnosis(core_.mesh, core_.problem, host, core_.now());
  diagnosis.check_cells_after(0);
  diagnosis.report_tangling();
}

void MeshGuard::report(Progress& progress) {
  if (remap_) progress.boundary_work += remap_->boundary_energy();
}

void MeshGuard::check_contact() {
  if (core_.problem.motion == MeshMotion::eulerian) return;
  core_.cycle->flush();
  contact_.check(core_.now());
  walls_.check(core_.now(), 0);
}

HostState MeshGuard::state_on_fixed_mesh() {
  HostState present = core_.host_state();
  if (core_.progress.mesh_has_returned()) return present;
  // Output must not end a run, so a state that cannot be remapped is shown as it is.
  std::optional<HostState> remapped = remap_->preview(present);
  return std::move(remapped ? *remapped : present);
}

}  // namespace rankine
