#pragma once

#include "hydro/physics/ring.hpp"

namespace rankine {

/// The volume that holds a cell's material, for kernels that are not compiled for one geometry. A
/// 2D cell uses the first four corners.
template <class T>
RANKINE_FUNCTION T volume_in(Geometry geometry, const CornerVectors<T, 8>& x) {
  if (geometry == Geometry::spatial) return cell_geometry(x).volume;
  const auto section = cell_geometry(CornerVectors<T, 4>{x[0], x[1], x[2], x[3]});
  return geometry == Geometry::axisymmetric ? ring_of(section.x).volume : section.volume;
}

}  // namespace rankine
