#pragma once

#include <limits>

#include "hydro/physics/lengths.hpp"
#include "hydro/physics/scheme.hpp"

namespace rankine {

/// One over the longest step that the cell allows: no signal may cross more than `cfl` of its
/// thickness, and its strain in one step is bounded too. The result is infinite if the cell has
/// inverted or holds a NaN, so that a maximum over the cells finds a breakdown. In the same way,
/// it is `Scheme::tangling_rate` if the cell's distortion exceeds the limit.
template <class T, std::size_t N>
RANKINE_FUNCTION T step_rate(const CellMotion<T, N>& cell, const CellLengths<T>& lengths,
                             const T& signal_speed, Real per_cfl, const T& tangling_limit) {
  const T signals = signal_speed * lengths.per_thickness * T(per_cfl);
  const T straining_squared = T(Scheme::steps_per_strain * Scheme::steps_per_strain) *
                              contract<N>(cell.strain, cell.strain);
  T rate = signals;
  if (const auto is_strained = straining_squared > signals * signals; any(is_strained))
    rate = select(is_strained, root(straining_squared), signals);
  const T infinity(std::numeric_limits<Real>::infinity());
  const T marked = select(lengths.distortion > tangling_limit, T(Scheme::tangling_rate), rate);
  return select(cell.volume > T(0) && straining_squared + signals < infinity, marked, infinity);
}

}  // namespace rankine
