// The viscosity grows with a cell's length, and in full it would be unstable across a long cell's
// thin directions. These functions limit it there. Most cells skip them.
#pragma once

#include "hydro/physics/lengths.hpp"
#include "hydro/physics/scheme.hpp"

namespace rankine {

/// G/tr G. It is summed again here, so that G holds no registers in cells that do not need it.
template <class T, std::size_t N>
RANKINE_FUNCTION Matrix3<T> thin_directions(const CellMotion<T, N>& cell) {
  Matrix3<T> sum = outer(cell.per_volume * cell.b[1], cell.b[1]);
  RANKINE_UNROLL
  for (std::size_t m = 2; m < N - 1; ++m)
    sum = outer_add(cell.per_volume * cell.b[m], cell.b[m], sum);
  return (T(1) / trace(sum)) * from_upper_triangle(sum);
}

/// f = min(1, l₀/l), the share of the viscosity that acts in all directions. l₀ is the longest
/// viscous length that is stable across the cell. `aspect` is l/h, and `sound` and `viscous` are
/// the Courant numbers c dt/h and w dt/h.
template <class T, std::size_t N>
RANKINE_FUNCTION T viscous_isotropy(const CellMotion<T, N>& cell, const T& aspect, const T& sound,
                                    const T& viscous) {
  // l₀ = κ h tr G/|G|. The factor κ is left as a fraction, so that most cells need no division.
  const auto active = viscous > T(0);
  const T denominator = select(active, T(4) * viscous, T(1));
  const T bounded = lesser(greater(madd(-sound, sound, T(1)), T(0.75) * denominator),
                           T(long_aspect) * denominator);
  const T numerator = select(active, bounded, T(long_aspect));
  const auto is_long = aspect * denominator > numerator;
  if (!any(is_long)) [[likely]]
    return T(1);
  const Matrix3<T> shape = thin_directions(cell);
  const T share = numerator / (aspect * denominator * root(contract_symmetric(shape, shape)));
  return select(is_long, lesser(share, T(1)), T(1));
}

/// D − E = (1 − f)(D − A D A), the part of the strain rate that the viscosity must not resist. The
/// filter A removes the cell's thin directions.
template <class T, std::size_t N>
RANKINE_FUNCTION Matrix3<T> unresisted_strain(const CellMotion<T, N>& cell, const T& isotropy) {
  const T rest = T(1) - isotropy;
  const Matrix3<T> a_over_f = from_upper_triangle(
      inverse(madd(rest, thin_directions(cell), Matrix3<T>::diagonal(isotropy))));
  return from_upper_triangle(
      rest * madd(-(isotropy * isotropy), a_over_f * cell.strain * a_over_f, cell.strain));
}

template <class T>
struct ViscousStrain {
  T divergence;
  T rate;    ///< |D|
  T across;  ///< min(1, 3h/l)
};

/// The strain that sets the size of the viscosity. That size is the strain times the cell's length,
/// so a long cell must leave out the strain across it, or a ripple there would feed itself.
template <class T, std::size_t N>
RANKINE_FUNCTION ViscousStrain<T> viscous_strain(const CellMotion<T, N>& cell, const T& aspect) {
  T divergence = cell.divergence;
  T squared = contract<N>(cell.strain, cell.strain);
  T across(1);
  if (const auto is_long = aspect > T(long_aspect); any(is_long)) [[unlikely]] {
    across = T(long_aspect) / greater(aspect, T(long_aspect));
    // Filtered, a shear would look like a front. So the filter fades out as a front does.
    constexpr double no_front = Scheme::front_share * Scheme::front_share / 4;
    const T excess = madd(T(-no_front), squared, divergence * divergence);
    const T weight =
        lesser(greater(excess, T(0)) / select(is_long, T(3 * no_front) * squared, T(1)), T(1));
    const Matrix3<T> along = cell.strain - weight * unresisted_strain(cell, across);
    divergence = select(is_long, trace(along), divergence);
    squared = select(is_long, contract<N>(along, along), squared);
  }
  return {divergence, root(squared), across};
}

}  // namespace rankine
