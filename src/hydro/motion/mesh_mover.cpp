#include "hydro/motion/mesh_mover.hpp"

#include "hydro/motion/thresholds.hpp"
#include "hydro/state/totals.hpp"

namespace rankine {
namespace {

using motion::Outcome;
using motion::Pace;

/// Whether every outer face on every rank passes a test of what is beyond it.
template <class Test>
bool all_faces(const Topology& topology, const Test& test) {
  return !topology.mesh().comm.any(!std::ranges::all_of(topology.beyond_faces(), test));
}

bool fluids_have_only_walls(const Topology& topology, const State& state) {
  const Mesh& mesh = topology.mesh();
  const std::vector<bool> is_solid = state.solid_cells();
  bool has_other = false;
  for (Index f = 0; f < mesh.faces().size(); ++f)
    has_other |=
        topology.beyond_faces()[f] != wall_side && !is_solid[mesh.outer_faces[f].cell.index];
  return !mesh.comm.any(has_other);
}

MeshStage first_stage(const Problem& problem) {
  if (!problem.remaps_from_start()) return MeshStage::lagrangian;
  return problem.motion == MeshMotion::eulerian ? MeshStage::eulerian : MeshStage::smoothed;
}

}  // namespace

MeshMover::MeshMover(const Problem& problem, Topology& topology, State& state,
                     Boundaries& boundaries, const ArrayView<const Crossing>& crossings,
                     Progress& progress, bool is_plain)
    : problem_(problem),
      topology_(topology),
      state_(state),
      boundaries_(boundaries),
      crossings_(crossings),
      progress_(progress),
      is_plain_(is_plain && !problem.has_several_materials() &&
                all_faces(topology, is_closed<Index>)),
      has_only_walls_(fluids_have_only_walls(topology, state)) {
  const MeshStage first = std::max(stage(), first_stage(problem));
  if (first != MeshStage::lagrangian) start_remapping(first);
  if (may_remap() && first != MeshStage::eulerian)
    turns_.emplace(state.queue, topology.mesh(), state.positions());
}

bool MeshMover::is_too_deep(Cycle& cycle, double chord) const {
  if (chord > motion::deepest_chord) return true;
  if (!has_only_walls_ || chord < motion::least_share_of_chord * motion::deepest_chord)
    return false;
  cycle.flush();
  const Totals totals = sum_state(topology_.mesh(), state_);
  const double speed = motion::range_of_velocities(topology_.mesh().comm, state_);
  return chord * totals.internal_energy > motion::deepest_chord * speed * speed * totals.mass;
}

void MeshMover::before_step(Cycle& cycle) {
  const Real limit = problem_.motion == MeshMotion::lagrangian
                         ? std::numeric_limits<Real>::infinity()
                         : static_cast<Real>(topology_.mesh().dimension) + Scheme::tangled;
  state_.solid_tangling_limit = limit;
  state_.tangling_limit = remap_ ? std::numeric_limits<Real>::infinity() : limit;
  if (!is_waiting()) return;
  cycle.flush();
  smoothed_->note_start_of_step(state_);
}

bool MeshMover::after_step(Cycle& cycle, const TimeStep& step, bool has_crossed_wall, bool last) {
  if (stage() == MeshStage::eulerian)
    return record(eulerian_->return_if_due(state_, cycle, step, last));
  // Once the fluids are smoothed, only a solid reports that it is tangling.
  if (stage() == MeshStage::smoothed)
    return !step.is_tangling() && record(after_smoothed_step(cycle, has_crossed_wall, last));
  if (!has_crossed_wall && !step.is_tangling() && !has_turned(motion::score_to_smooth)) return true;
  if (!may_remap()) return false;
  cycle.flush();
  cycle.release_work_arrays();
  start_remapping(MeshStage::smoothed);
  return true;
}

Outcome MeshMover::after_smoothed_step(Cycle& cycle, bool has_crossed_wall, bool last) {
  const bool is_due = last || progress_.cycle % motion::steps_per_smoothing == 0;
  if (!is_due && !is_waiting()) return Outcome::stayed;
  cycle.flush();
  if (progress_.is_returning) return try_return(Pace::of_flow);
  if (is_waiting()) {
    smoothed_->aim_at_start_of_step(state_, progress_.last_dt);
    if (!record(smoothed_->move(state_))) return Outcome::failed;
    const bool tries_again =
        progress_.cycle >= progress_.return_cycle + motion::cycles_between_returns;
    return tries_again ? try_return(Pace::of_flow) : Outcome::stayed;
  }
  if (has_only_walls_ && (has_crossed_wall || has_turned(motion::score_to_return))) {
    if (const Outcome outcome = try_return(Pace::of_flow); outcome != Outcome::stayed)
      return outcome;
  }
  return smoothed_->is_distorted(state_) ? smooth(Pace::of_flow) : Outcome::stayed;
}

bool MeshMover::mend(bool has_crossed_wall) {
  if (!remap_) start_remapping(MeshStage::smoothed);
  const Outcome outcome = has_crossed_wall ? try_return(Pace::free) : Outcome::stayed;
  return record(outcome == Outcome::stayed ? smooth(Pace::free) : outcome);
}

bool MeshMover::is_waiting() const {
  return stage() == MeshStage::smoothed && progress_.return_cycle > 0 && !progress_.is_returning;
}

bool MeshMover::has_turned(int score) const {
  return turns_ && progress_.cycle % motion::cycles_between_turns == 0 &&
         turns_->score(state_.positions()) >= score;
}

void MeshMover::start_remapping(MeshStage first) {
  if (problem_.has_several_materials()) state_.start_mixing();
  remap::Workspace& work = work_.emplace(topology_, state_);
  remap_ = is_plain_ ? make_plain_remap(work, state_, boundaries_)
                     : with_geometry(
                           state_.geometry, [&]<Geometry G>(std::integral_constant<Geometry, G>) {
                             return make_fast_remap<G>(work, state_, boundaries_, crossings_);
                           });
  const motion::Moves moves{work, *remap_, boundaries_};
  const motion::Drift& drift = drift_.emplace(state_.queue, topology_.mesh(), problem_.motion);
  if (first == MeshStage::smoothed) smoothed_.emplace(state_, moves, drift);
  eulerian_.emplace(moves, drift, progress_);
  topology_.initial_positions();
  topology_.release_host_lists();
  progress_.stage = first;
}

Outcome MeshMover::try_return(Pace pace) {
  // A solid never returns, so the fluids' nodes wait for ever. That holds them against the flow.
  if (state_.has_strength) {
    if (has_only_walls_) progress_.return_cycle = progress_.cycle;
    return Outcome::stayed;
  }
  const Outcome outcome =
      has_only_walls_ ? eulerian_->try_first_return(state_, pace) : Outcome::stayed;
  if (outcome != Outcome::moved || progress_.is_returning) return outcome;
  progress_.stage = MeshStage::eulerian;
  smoothed_.reset();
  boundaries_.redraw_for_eulerian_mesh(problem_);
  return outcome;
}

// A move of more than a cell shows that the flow is outrunning the smoothing.
Outcome MeshMover::smooth(Pace pace) {
  const bool is_outrun = !smoothed_->aim_at_smoother(state_, pace, progress_.last_dt) &&
                         progress_.remaps >= motion::smoothings_to_catch_up;
  const Outcome outcome = is_outrun ? try_return(pace) : Outcome::stayed;
  return outcome == Outcome::stayed ? smoothed_->move(state_) : outcome;
}

bool MeshMover::record(Outcome outcome) {
  if (outcome == Outcome::moved) ++progress_.remaps;
  return outcome != Outcome::failed;
}

std::optional<HostState> MeshMover::returned_state() const {
  return progress_.mesh_has_returned() ? std::nullopt : eulerian_->returned(state_);
}

}  // namespace rankine
