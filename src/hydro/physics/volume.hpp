#pragma once

#include "hydro/physics/ring.hpp"

namespace rankine {

/// The volume that holds a cell's material. For a ring it is that of the whole revolution.
template <Geometry G, class T, std::size_t N, int D>
RANKINE_FUNCTION T volume_of(const Modes<T, N, D>& x) {
  if constexpr (G == Geometry::axisymmetric)
    return ring_of(x).volume;
  else
    return volume_from(x, volume_gradient(x));
}

/// The same, for code that is not compiled for one geometry. A 2D cell uses the first four corners.
/// It is never positive if the cell is inside out.
template <class T>
RANKINE_FUNCTION T volume_in(Geometry geometry, const CornerVectors<T, 8>& x) {
  if (geometry == Geometry::spatial) return cell_geometry(x).volume;
  const auto section = cell_geometry(CornerVectors<T, 4>{x[0], x[1], x[2], x[3]});
  return geometry == Geometry::axisymmetric && section.volume > 0 ? ring_of(section.x).volume
                                                                  : section.volume;
}

}  // namespace rankine
