#pragma once

#include "hydro/physics/cell_motion.hpp"

namespace rankine {

/// A cell is not long while l/h is less than this. See long_cells.hpp.
inline constexpr double long_aspect = 3;
/// A cell is slender from this ratio of its greatest length to h. Below it, H alone would give too
/// much viscosity to the cells that a shock has sheared.
inline constexpr double slender_aspect = 12;
/// A shock stays plane at the full time step up to about this l/h.
inline constexpr double full_step_aspect = 16;

template <class T>
struct CellLengths {
  T per_thickness;  ///< 1/h, where h is the length across the cell where it is thinnest.
  T along_strain;   ///< l, the length in the direction in which the cell is being strained, or else
                    ///< 0.
  T distortion;  ///< G:H/V². It equals the dimension on a parallelepiped, and is more otherwise.
};

template <class T, std::size_t N>
RANKINE_FUNCTION CellLengths<T> cell_lengths(const CellMotion<T, N>& cell) {
  constexpr double factor = N * N / 4.0;
  const T per_thickness = root(T(factor) * trace(cell.areas)) * cell.per_volume;
  const T distortion = contract<N>(cell.areas, cell.extents) * cell.per_volume * cell.per_volume;

  const Matrix3<T> squared = square<N>(cell.strain);
  const T across = contract<N>(squared, cell.areas);
  const T along = contract<N>(squared, cell.extents);
  const auto strained = across > T(0) && along > T(0);
  // A ring may be strained round its hoop alone.
  const auto has_length = strained || magnitude(cell.divergence) > T(0);
  if (!any(has_length)) return {per_thickness, T(0), distortion};
  const T aspect = root(select(strained, along, T(1)) / select(strained, across, T(1)));
  T length_squared = T(1 / factor) * cell.volume * aspect;

  // G weighs a strain across a slender cell by the square of its aspect, so a slight ripple there
  // would take its length and its viscosity away. H alone does not.
  const T slenderness = T(1 / (factor * slender_aspect * slender_aspect)) * trace(cell.extents) *
                        per_thickness * per_thickness;
  if (const auto is_slender = strained && slenderness > T(1); any(is_slender)) [[unlikely]] {
    const T from_extents = T(1 / factor) * along / select(is_slender, trace(squared), T(1));
    length_squared = select(
        is_slender,
        madd(lesser(slenderness - T(1), T(1)), from_extents - length_squared, length_squared),
        length_squared);
  }
  return {per_thickness, select(has_length, root(length_squared), T(0)), distortion};
}

}  // namespace rankine
