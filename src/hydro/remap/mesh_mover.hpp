#pragma once

#include "hydro/remap/remap.hpp"
#include "hydro/remap/rezone/rezone.hpp"

namespace rankine {
namespace remap {

/// Chooses when and where the nodes go, and takes the state there.
template <Geometry G>
class MeshMover final : public Remap {
 public:
  void before_step(Real dt) override {
    if (rezone_) rezone_->before_step();
    if (const auto& interfaces = transport_.interfaces()) interfaces->before_step(dt);
    if (core_.open_sides) core_.open_sides->before_step(core_.progress, dt);
  }

  Outcome after_step(const TimeStep& step, bool last) override {
    const auto& open_sides = core_.open_sides;
    if (rezone_ || state_.has_mixed_cells || (open_sides && open_sides->reads_cells()))
      core_.cycle->flush();
    if (const auto& interfaces = transport_.interfaces()) interfaces->after_step();
    if (open_sides) open_sides->after_step(core_.progress);
    return rezone_ ? improve() : return_if_due(step, last);
  }

  Outcome relax() override {
    if (rezone_) rezone_->before_step();
    return improve();
  }

  std::optional<HostState> preview(const HostState& present) override {
    const auto energies = transport_.energy_in().to_host_array();
    const auto work = core_.boundaries.work_at_nodes().to_host_array();
    std::optional<HostState> remapped;
    if (move_to(initial(), transport_.sweep({initial(), 1})) == Outcome::moved)
      remapped = state_.to_host();
    state_.copy_from(present);
    if (auto& interfaces = transport_.interfaces()) interfaces->adopt_parts();
    transport_.energy_in().copy_from(energies);
    core_.boundaries.work_at_nodes().copy_from(work);
    return remapped;
  }

  double boundary_energy() const override {
    return sum_over_ranks(core_.mesh.comm, transport_.energy_in());
  }

  MeshMover(Core& core, const Layout& layout)
      : core_(core),
        state_(core.state),
        mesh_(state_.queue, core.mesh, layout),
        transport_(core, layout, mesh_) {
    if (core.problem.motion != MeshMotion::eulerian)
      rezone_.emplace(core, layout, mesh_, transport_);
  }

 private:
  static constexpr int most_pieces = 100;

  NodeVectors initial() const { return mesh_.initial_position.read(); }

  Outcome improve() {
    if (!rezone_ || !rezone_->choose_target()) return Outcome::stayed;
    // The target of a crushed cell may be inside out, so the mesh goes only as far as one move
    // takes it.
    Real share = 1;
    for (int trial = 0; trial < 10; ++trial) {
      const Real loss = transport_.sweep({rezone_->target(), share});
      if (!std::isfinite(loss)) break;
      if (loss <= most_in_move) {
        transport_.move();
        return Outcome::moved;
      }
      share *= Real(0.5) / loss;
    }
    return Outcome::failed;
  }

  /// Each remap smears the flow, so it waits until another step would take too much of a cell. A
  /// measurement costs a third of a remap, so in most cycles the last rate is extrapolated.
  Outcome return_if_due(const TimeStep& step, bool last) {
    const Real dt = step.dt();
    Progress& progress = core_.progress;
    // The slabs that carry an interface would overlap if they took much more than half of a cell.
    const double most_swept = state_.has_mixed_cells ? 0.5 : 0.89;
    progress.unmeasured_time += dt;
    const auto is_due = [&] {
      return last || progress.swept_share + progress.sweep_rate * (progress.unmeasured_time + dt) >
                         most_swept;
    };
    Outcome outcome = Outcome::stayed;
    // The rate is measured again after about four steps.
    const bool is_stale = progress.cycle == 1 || progress.unmeasured_time > 3.25 * dt;
    if (const bool expected = is_due(); expected || is_stale) {
      core_.cycle->flush();
      const Real loss = transport_.sweep({initial(), 1});
      progress.sweep_rate = greater(loss - progress.swept_share, 0.0) / progress.unmeasured_time;
      progress.swept_share = loss;
      progress.unmeasured_time = 0;
      if (expected || is_due() || loss == 0 || !std::isfinite(loss)) {
        outcome = move_to(initial(), loss);
        progress.swept_share = 0;
      }
    }
    // A remap costs about four steps, so a step is shortened if two then fit between remaps. With
    // several materials the steps are short already, and are shortened less.
    const double longest = most_swept / progress.sweep_rate;
    const bool two_fit = step.next_limit() < (state_.has_mixed_cells ? 0.66 : 0.8) * longest;
    progress.next_dt = lesser(two_fit ? 0.49 * longest : longest, progress.next_dt);
    return outcome;
  }

  /// `loss` is the result of a sweep to the target. A move that would nearly empty a cell is made
  /// in pieces, each of which takes half of that cell.
  Outcome move_to(const NodeVectors& target, Real loss) {
    for (int piece = 0; piece < most_pieces && std::isfinite(loss);
         ++piece, loss = transport_.sweep({target, 1})) {
      const bool whole = loss <= most_in_move;
      if (!whole && !(transport_.sweep({target, Real(0.5) / loss}) <= most_in_move)) break;
      transport_.move();
      if (whole) return Outcome::moved;
    }
    return Outcome::failed;
  }

  Core& core_;
  State& state_;
  RemapMesh mesh_;
  Transport<G> transport_;
  std::optional<Rezone<G>> rezone_;  ///< An Eulerian mesh has none.
};

}  // namespace remap

template <Geometry G>
std::unique_ptr<Remap> make_remap(Core& core) {
  return std::make_unique<remap::MeshMover<G>>(
      core, remap::Layout(core.mesh, core.problem, core.conditions));
}

}  // namespace rankine
