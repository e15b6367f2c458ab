// What contact shares with a wall that lets a solid go: an impulse that only pushes, and its heat.
#pragma once

#include "hydro/boundary/kernels.hpp"

namespace rankine::boundary {

/// How much of a node's next depth an impulse must prevent. Its depths beyond the surface are those
/// at the middle of this step, and a step later if nothing pushes it. `pace` is the step's length
/// over that of a usual one.
RANKINE_FUNCTION double excess_depth(double depth, double next_depth, double pace) {
  // A node that is already beyond the surface comes back by this share in a usual step. All of the
  // way would throw it off.
  constexpr double recovery = 0.1;
  return next_depth - (1 - recovery * pace) * greater(depth, 0.0);
}

/// Gives each cell the heat of its faces, each of which has `per_face` terms. A cell's faces are
/// consecutive, and the thread of the first serves them all, so no atomics are needed.
template <class FaceOfCell>
struct HeatCells {
  ArrayView<const FaceOfCell> faces;
  int per_face;
  ArrayView<const Real> heats;
  FieldView<Cell, const Real> mass;
  FieldView<Cell, Real> energy;

  RANKINE_FUNCTION void operator()(Index first) const {
    const Cell cell = faces[first].cell;
    if (first > 0 && faces[first - 1].cell == cell) return;
    Real heat = 0;
    for (Index f = first; f < faces.size() && faces[f].cell == cell; ++f) {
      for (int k = 0; k < per_face; ++k) heat += heats[f * per_face + k];
    }
    energy[cell] += heat / mass[cell];
  }
};

}  // namespace rankine::boundary
