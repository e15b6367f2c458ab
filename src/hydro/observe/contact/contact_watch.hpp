#pragma once

#include <vector>

#include "hydro/boundary/host/walls.hpp"
#include "hydro/observe/diagnosis/crossing.hpp"
#include "hydro/observe/diagnosis/diagnosis.hpp"
#include "hydro/progress.hpp"
#include "hydro/state/host_state.hpp"
#include "hydro/state/positions.hpp"

namespace rankine {

struct SurfaceFace {
  FaceNodes nodes;
  Real per_size;  ///< One over the initial size of its cell.
};

/// Contact is not modelled, so this class ends a run in which a surface meets another one, or a
/// wall. Every method is collective, and throws a Breakdown if it finds contact.
///
/// Every few cycles, one reduction measures how far the open faces, which are those that are not
/// walls, have moved. The surface is checked whenever it has moved by one cell size. A star-shaped
/// surface cannot touch itself, so only other surfaces are searched for crossings, on the host.
class ContactWatch {
 public:
  ContactWatch(const Queue& queue, const Mesh& mesh, const Problem& problem,
               const BoundaryLayout& layout, const DrawnWalls& walls, const Positions& x,
               double time, SurfaceChecks& checks);

  /// These two carry the faces' last checked positions through a checkpoint.
  void save(CheckedPositions& checked) const;
  void resume(const CheckedPositions& checked) const;

  /// Checks the surface if a check is due. Returns `dt`, or less if that would take the surface
  /// more than a cell past a contact.
  double limit_step(CycleAndTime now, double dt, const Positions& x);

  /// Checks the surface, whether or not that is due.
  void check(CycleAndTime now, const Positions& x);

  // These launch lambdas, which CUDA does not allow in a private method.
  void measure_motion(CycleAndTime now, const Positions& x);
  bool is_star_shaped(const Positions& x) const;
  void copy_open_faces(const Positions& x, const NumArray<FacePoints>& corners) const;
  void report_edge(CycleAndTime now, const Positions& x) const;

 private:
  void check_surface(CycleAndTime now, const Positions& x);
  /// The first crossing as the open faces move from their last checked positions to `x`.
  WorstCell find_crossing(const Positions& x) const;

  const Mesh& mesh_;
  Queue queue_;
  std::vector<Face> open_faces_;
  /// Each wall face, and whether its wall is curved.
  std::vector<std::pair<Face, bool>> wall_faces_;
  NumArray<SurfaceFace> faces_;   ///< The open faces, followed by the wall faces.
  NumArray<FacePoints> checked_;  ///< The corners of the open faces at the last check.
  NumArray<FacePoints> next_;
  NumArray<CornerEdge> edges_;
  GlobalId face_count_;
  bool has_open_faces_;
  SurfaceChecks& checks_;  ///< They are part of the run's progress.
};

}  // namespace rankine
