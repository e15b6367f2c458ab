// A package is a part of a run that is chosen at run time, such as a source or the remap. The
// solver calls it around each step, and knows nothing else of it.
#pragma once

#include "hydro/boundary/open/open_sides.hpp"
#include "hydro/boundary/wall_gaps.hpp"
#include "hydro/lagrange/cycle.hpp"
#include "hydro/solver.hpp"

namespace rankine {

/// What every run has, and what the packages work on.
struct Core {
  /// Collective.
  Core(const Queue& queue, const Mesh& run_mesh, const Problem& run_problem, Kernels wanted,
       const HostState& host, const Progress& start, const BoundaryLayout& layout,
       const DrawnWalls& walls);

  /// Makes the cycle whose model suits the state, in place of any earlier one. Collective.
  void make_cycle();

  /// Takes the same walls, as they are drawn for a mesh that has become Eulerian. Collective.
  void redraw_walls();

  /// Flushes the state, and copies it to the host.
  HostState host_state();

  CycleAndTime now() const { return {progress.cycle, progress.time}; }

  const Mesh& mesh;
  const Problem problem;
  Kernels kernels;
  Progress progress;            ///< Its work totals cover only the runs before the last restart.
  std::vector<int> conditions;  ///< The index of each outer face's boundary condition.
  State state;
  Drives drives;
  Boundaries boundaries;
  bool walls_sweep_volume;
  std::optional<WallGaps> gaps;
  std::optional<OpenSides> open_sides;
  std::unique_ptr<Cycle> cycle;
};

/// Every method is collective. The state is flushed only if a package flushes it.
class Package {
 public:
  virtual ~Package() = default;

  /// Returns the step that is about to be taken, shortened if this package needs that.
  virtual double limit_step(double dt) { return dt; }

  virtual void before_step(Real /*dt*/) {}
  /// The core's progress already includes the step. The `last` one has reached the end time.
  virtual void after_step(const TimeStep& /*step*/, bool /*last*/) {}

  /// This follows every package's `after_step`, and must not change the state.
  virtual void observe() {}

  /// The fused cycle calls this within a step, when the energies have reached the end of the step
  /// before, and the nodes are still as `observe` saw them. It must not change the state either.
  virtual void observe_last_step() {}

  /// Adds what the package has done since it was made, such as its work, to a copy of the progress.
  virtual void report(Progress& /*progress*/) {}
};

}  // namespace rankine
