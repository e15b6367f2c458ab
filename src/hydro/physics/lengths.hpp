#pragma once

#include "hydro/physics/cell_motion.hpp"

namespace rankine {

/// A cell is not long while l/h is less than this. See long_cells.hpp.
inline constexpr double long_aspect = 3;

template <class T>
struct CellLengths {
  T per_thickness;  ///< 1/h, where h is the length across the cell where it is thinnest.
  /// l, the length in the direction in which the cell is being strained. The viscosity needs it
  /// only in a cell that is compressed or long, and in any other it is zero.
  T along_strain;
  T distortion;  ///< G:H/V². It equals the dimension on a parallelepiped, and is more otherwise.
};

template <class T, std::size_t N>
RANKINE_FUNCTION CellLengths<T> cell_lengths(const CellMotion<T, N>& cell) {
  constexpr double factor = N * N / 4.0;
  const T per_thickness = root(T(factor) * trace(cell.areas)) * cell.per_volume;
  const T distortion = contract<N>(cell.areas, cell.extents) * cell.per_volume * cell.per_volume;

  // l² = volume √(along/across), so (l/h)⁴ can be tested without a root.
  const Matrix3<T> squared = square<N>(cell.strain);
  const T across = contract<N>(squared, cell.areas);
  const T along = contract<N>(squared, cell.extents);
  const T volume = T(1 / factor) * cell.volume;
  const T scale = volume * per_thickness * per_thickness * T(1 / (long_aspect * long_aspect));
  const auto is_needed = cell.divergence < T(0) || scale * scale * along > across;
  if (!any(is_needed)) return {per_thickness, T(0), distortion};

  const auto strained = across > T(0) && along > T(0);
  const T aspect = root(select(strained, along, T(1)) / select(strained, across, T(1)));
  return {per_thickness, select(is_needed, root(volume * aspect), T(0)), distortion};
}

}  // namespace rankine
