#pragma once

#include "hydro/physics/cell_motion.hpp"

namespace rankine {

template <class T>
struct CellLengths {
  T per_thickness;  ///< 1/h, where h is the length across the cell where it is thinnest.
  T along_strain;   ///< l, the length in the direction in which the cell is being strained.
  T distortion;  ///< G:H/V². It equals the dimension on a parallelepiped, and is more otherwise.
};

template <class T, std::size_t N>
RANKINE_FUNCTION CellLengths<T> cell_lengths(const CellMotion<T, N>& cell) {
  constexpr double factor = N * N / 4.0;
  const Matrix3<T> squared = square<N>(cell.strain);
  const T across = contract<N>(squared, cell.areas);
  const T along = contract<N>(squared, cell.extents);
  const T distortion = contract<N>(cell.areas, cell.extents) * cell.per_volume * cell.per_volume;
  const T per_thickness = root(T(factor) * trace(cell.areas)) * cell.per_volume;
  const auto strained = across > T(0) && along > T(0);
  const T aspect = root(select(strained, along, T(1)) / select(strained, across, T(1)));
  return {per_thickness, root(T(1 / factor) * cell.volume * aspect), distortion};
}

}  // namespace rankine
