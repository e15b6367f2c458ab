#pragma once

#include <optional>

#include "hydro/contact/contact_watch.hpp"
#include "hydro/contact/wall_watch.hpp"
#include "hydro/packages/package.hpp"
#include "hydro/packages/shear_watch.hpp"
#include "hydro/remap/remap.hpp"

namespace rankine {

/// Keeps the mesh valid, as `Problem::motion` says. It remaps the mesh if it may, and otherwise
/// ends a run whose mesh tangles, goes through a wall or meets itself.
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
  bool may_start_remapping() const;
  void start_remapping();
  void watch_walls(CycleAndTime now);
  void untangle();
  /// Counts a remap, or throws if it has failed.
  void record(Remap::Outcome outcome);
  [[noreturn]] void report_tangling();

  Core& core_;
  ContactWatch contact_;
  WallWatch walls_;
  std::optional<ShearWatch> shear_;
  std::unique_ptr<Remap> remap_;
};

}  // namespace rankine
