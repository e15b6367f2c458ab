// Finds where one part of the surface has passed through another, or through a wall.
#pragma once

#include <vector>

#include "hydro/setup/faces.hpp"
#include "hydro/state/worst_cell.hpp"

namespace rankine {

/// A face whose corners move in straight lines.
struct SweptFace {
  FacePoints from;
  FacePoints to;
  Face face;
  /// How far past the face, along its outward normal, a point must go to count as crossing it. The
  /// offset is positive for a wall. It is negative for an open face (one that is not a wall), which
  /// can be met only from outside.
  double offset;
};

/// The earliest crossing of any of the faces by the centre of an open face. Its `score` is the
/// fraction of the motion that remains at the crossing. Its `kind` is 1 at a wall, and 0 otherwise.
/// Collective.
WorstCell first_crossing(const Mesh& mesh, const std::vector<SweptFace>& faces);

}  // namespace rankine
