#pragma once

#include <optional>

#include "hydro/observe/contact/contact_watch.hpp"
#include "hydro/observe/contact/wall_watch.hpp"
#include "hydro/motion/eulerian_mesh.hpp"
#include "hydro/motion/smoothed_mesh.hpp"
#include "hydro/motion/turn_watch.hpp"

namespace rankine {

/// Keeps the mesh valid, as `Problem::motion` says. It takes the mesh through the stages of
/// MeshStage if it may, and otherwise ends a run whose mesh tangles, goes through a wall or meets
/// itself.
class MeshGuard final : public Package {
 public:
  MeshGuard(Core& core, const BoundaryLayout& layout, const DrawnWalls& walls,
            const CheckedPositions& checked);

  /// Call this once, when the host's copy of the state has been freed. It makes the core's cycle.
  void start();

  double limit_step(double dt) override;
  void before_step(Real dt) override;
  void after_step(const TimeStep& step, bool last) override;
  void report(Progress& progress) override;

  /// See Solver.
  void check_contact();
  CheckedPositions checked_positions() const;
  HostState state_on_fixed_mesh();

 private:
  MeshStage stage() const { return core_.progress.stage; }
  bool may_remap() const;
  /// Whether the mesh should be Eulerian, but has found the way back blocked.
  bool is_waiting() const;

  void after_lagrangian_step(const TimeStep& step);
  void after_smoothed_step(bool last);
  void finish_untangled();

  bool has_turned(int score) const;
  bool has_crossed_wall();

  void start_remapping(MeshStage first);
  /// Returns whether the mesh has become Eulerian, or is on its way to that.
  bool try_return(motion::Pace pace = motion::Pace::of_flow);
  void smooth(motion::Pace pace = motion::Pace::of_flow);
  /// Counts a remap, or throws if it has failed.
  void record(motion::Outcome outcome);
  [[noreturn]] void report_tangling();

  Core& core_;
  bool has_only_walls_;
  ContactWatch contact_;
  WallWatch walls_;
  std::optional<motion::TurnWatch> turns_;

  // These exist from the end of the Lagrangian stage.
  std::unique_ptr<Remap> remap_;
  std::optional<motion::Drift> drift_;
  std::optional<motion::SmoothedMesh> smoothed_;
  std::optional<motion::EulerianMesh> eulerian_;
};

}  // namespace rankine
