#include "hydro/motion/mesh_mover.hpp"

#include "hydro/models/models.hpp"
#include "hydro/motion/thresholds.hpp"

namespace rankine {
namespace {

bool has_only_walls(const Core& core) {
  return !core.mesh.comm.any(std::ranges::any_of(core.conditions, [&](int condition) {
    return core.problem.boundaries[condition].type != BoundaryCondition::Type::wall;
  }));
}

MeshStage first_stage(MeshMotion motion) {
  if (motion == MeshMotion::eulerian) return MeshStage::eulerian;
  return motion == MeshMotion::ale ? MeshStage::smoothed : MeshStage::lagrangian;
}

}  // namespace

MeshGuard::MeshGuard(Core& core, const BoundaryLayout& layout, const DrawnWalls& walls,
                     const CheckedPositions& checked)
    : core_(core),
      has_only_walls_(has_only_walls(core)),
      contact_(core.mesh, core.problem, core.state, layout, walls, core.progress),
      walls_(core.mesh, core.state,
             core.problem.motion == MeshMotion::eulerian ? AllWalls()
                                                         : AllWalls(core.mesh, layout, walls)) {
  contact_.resume(checked);
  walls_.resume(checked);
}

void MeshGuard::start() {
  const MeshStage first = std::max(stage(), first_stage(core_.problem.motion));
  first == MeshStage::lagrangian ? core_.make_cycle() : start_remapping(first);
  if (may_remap() && first != MeshStage::eulerian) turns_.emplace(core_.mesh, core_.state);
}

bool MeshGuard::may_remap() const {
  return core_.problem.motion != MeshMotion::lagrangian && !core_.state.has_strength;
}

bool MeshGuard::is_waiting() const {
  const Progress& progress = core_.progress;
  return stage() == MeshStage::smoothed && progress.return_cycle > 0 && !progress.is_returning;
}

double MeshGuard::limit_step(double dt) {
  if (stage() == MeshStage::eulerian) return dt;
  const CycleAndTime next{core_.progress.cycle + 1, core_.progress.time};
  return contact_.limit_step(next, dt, core_.cycle->pending_drift());
}

void MeshGuard::before_step(Real dt) {
  const bool watching = core_.problem.motion == MeshMotion::automatic && !remap_;
  core_.state.tangling_limit = watching ? static_cast<Real>(core_.mesh.dimension) + Scheme::tangled
                                        : std::numeric_limits<Real>::infinity();
  if (is_waiting()) smoothed_->note_start_of_step();
  if (remap_) remap_->before_step(dt);
  if (core_.open_sides) core_.open_sides->before_step(core_.progress, dt);
  if (core_.gaps) core_.gaps->trade_for_first_half(dt);
}

void MeshGuard::after_step(const TimeStep& step, bool last) {
  auto& open_sides = core_.open_sides;
  if (core_.state.has_mixed_cells || core_.gaps || (open_sides && open_sides->reads_cells()))
    core_.cycle->flush();
  if (core_.gaps) core_.gaps->trade_for_second_half(step.dt());
  if (remap_) remap_->after_step();
  if (open_sides) open_sides->after_step(core_.progress);

  switch (stage()) {
    case MeshStage::lagrangian: after_lagrangian_step(step); break;
    case MeshStage::smoothed: after_smoothed_step(last); break;
    case MeshStage::eulerian: record(eulerian_->return_if_due(step, last)); break;
  }
  if (last && may_remap()) finish_untangled();
}

void MeshGuard::after_lagrangian_step(const TimeStep& step) {
  if (step.is_tangling() && !may_remap()) report_tangling();
  if (has_crossed_wall() || step.is_tangling() || has_turned(motion::score_to_smooth))
    start_remapping(MeshStage::smoothed);
}

void MeshGuard::after_smoothed_step(bool last) {
  const Progress& progress = core_.progress;
  const bool crossed = has_crossed_wall();
  const bool is_due = last || progress.cycle % motion::steps_per_smoothing == 0;
  if (progress.is_returning) {
    if (is_due) try_return();
    return;
  }
  if (is_waiting()) {
    smoothed_->aim_at_start_of_step();
    record(smoothed_->move());
    if (progress.cycle >= progress.return_cycle + motion::cycles_between_returns) try_return();
    return;
  }
  if (has_only_walls_ && (crossed || has_turned(motion::score_to_return)) && try_return()) return;
  if (is_due && smoothed_->is_distorted()) smooth();
}

// Smoothing needs some cycles to untangle a mesh, and the run may end before it has had them.
void MeshGuard::finish_untangled() {
  for (int round = 0; round < motion::most_final_smoothings; ++round) {
    if (stage() == MeshStage::eulerian) return;
    if (walls_.finds_crossing(core_.cycle->pending_drift(), WallWatch::Margin::none)) {
      if (!remap_) start_remapping(MeshStage::smoothed);
      if (try_return(motion::Pace::free)) return;
    } else if (!remap_ || Diagnosis(core_.mesh, core_.problem, core_.host_state(), core_.now())
                                  .count_tangled() == 0) {
      return;
    }
    smooth(motion::Pace::free);
  }
}

bool MeshGuard::has_turned(int score) const {
  return turns_ && core_.progress.cycle % motion::cycles_between_turns == 0 &&
         turns_->score(core_.cycle->pending_drift()) >= score;
}

// A mesh that folds through a wall is tangling, whatever its cells' distortion. Smoothing draws it
// back by a part of a cell in each cycle, so it is given some time.
bool MeshGuard::has_crossed_wall() {
  if (!WallWatch::is_due(core_.progress.cycle)) return false;
  int& crossed_checks = core_.progress.crossed_checks;
  crossed_checks = walls_.finds_crossing(core_.cycle->pending_drift()) ? crossed_checks + 1 : 0;
  if (crossed_checks > (may_remap() ? motion::most_crossed_checks : 0))
    walls_.check(core_.now(), core_.cycle->pending_drift());
  return crossed_checks > 0;
}

void MeshGuard::start_remapping(MeshStage first) {
  State& state = core_.state;
  if (core_.cycle) core_.cycle->flush();
  state.has_mixed_cells = core_.problem.has_several_materials();
  if (!core_.cycle || state.has_mixed_cells) core_.make_cycle();
  const remap::Layout layout(core_.mesh, core_.problem, core_.conditions);
  remap_ = with_geometry(state.geometry, [&]<Geometry G>(std::integral_constant<Geometry, G>) {
    return make_remap<G>(core_, layout);
  });
  drift_.emplace(core_);
  if (first == MeshStage::smoothed) smoothed_.emplace(core_, layout, *remap_, *drift_);
  eulerian_.emplace(core_, *remap_, *drift_);
  core_.progress.stage = first;
}

bool MeshGuard::try_return(motion::Pace pace) {
  if (!has_only_walls_) return false;
  const motion::Outcome outcome = eulerian_->try_first_return(pace);
  record(outcome);
  if (outcome == motion::Outcome::stayed) return false;
  if (core_.progress.is_returning) return true;
  core_.progress.stage = MeshStage::eulerian;
  smoothed_.reset();
  // The nodes at corners that protrude into the flow may now slide.
  core_.redraw_walls();
  return true;
}

// A move of more than a cell shows that the flow is outrunning the smoothing.
void MeshGuard::smooth(motion::Pace pace) {
  const bool is_outrun =
      !smoothed_->aim_at_smoother(pace) && core_.progress.remaps >= motion::smoothings_to_catch_up;
  if (is_outrun && try_return(pace)) return;
  record(smoothed_->move());
}

void MeshGuard::record(motion::Outcome outcome) {
  if (outcome == motion::Outcome::failed) report_tangling();
  if (outcome == motion::Outcome::moved) ++core_.progress.remaps;
}

void MeshGuard::report_tangling() {
  const HostState host = core_.host_state();
  const Diagnosis diagnosis(core_.mesh, core_.problem, host, core_.now());
  diagnosis.check_cells_after(0);
  diagnosis.report_tangling();
}

void MeshGuard::report(Progress& progress) {
  if (remap_) progress.boundary_work += sum_over_ranks(core_.mesh.comm, remap_->energy_in());
  if (core_.gaps)
    progress.boundary_work += sum_over_ranks(core_.mesh.comm, core_.gaps->energy_given());
}

void MeshGuard::check_contact() {
  if (stage() == MeshStage::eulerian) return;
  core_.cycle->flush();
  contact_.check(core_.now());
  walls_.check(core_.now(), 0,
               may_remap() ? WallWatch::Margin::none : WallWatch::Margin::tolerance);
}

CheckedPositions MeshGuard::checked_positions() const {
  CheckedPositions checked;
  contact_.save(checked);
  walls_.save(checked);
  return checked;
}

HostState MeshGuard::state_on_fixed_mesh() {
  HostState present = core_.host_state();
  if (core_.progress.mesh_has_returned()) return present;
  // Output must not end a run, so a state that cannot be remapped is shown as it is.
  std::optional<HostState> remapped = eulerian_->preview(present);
  return std::move(remapped ? *remapped : present);
}

}  // namespace rankine
