#pragma once

#include "hydro/boundary/open/open_sides.hpp"
#include "hydro/lagrange/sources.hpp"
#include "hydro/motion/mesh_mover.hpp"
#include "hydro/observe/gauges/gauges.hpp"
#include "hydro/observe/wall_watch.hpp"
#include "hydro/solver.hpp"

namespace rankine {

/// What a run consists of, from the lowest floor to the highest. Only the Solver sees all of it.
struct Solver::Parts {
  /// Collective.
  Parts(const Queue& queue, const Mesh& run_mesh, Problem run_problem, Kernels wanted,
        const HostState& host, const Progress& start, const BoundaryLayout& layout,
        const DrawnWalls& walls);

  /// Makes the cycle whose model suits the state, in place of any earlier one. Collective.
  void make_cycle();

  CycleAndTime now() const { return {progress.cycle, progress.time}; }

  const Mesh& mesh;
  const Problem problem;
  const Kernels wanted_kernels;
  Kernels kernels;
  Progress progress;  ///< Its work totals cover only the runs before the last restart.
  std::vector<std::string> wall_notes;

  Topology topology;
  State state;
  Drives drives;
  Contact contact;
  Boundaries boundaries;
  std::optional<OpenSides> open_sides;
  Sources sources;
  std::unique_ptr<Cycle> cycle;
  std::unique_ptr<MeshMover> mover;
  WallWatch wall_watch;
  Gauges gauges;
};

}  // namespace rankine
