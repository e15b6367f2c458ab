#pragma once

#include "accel/scalar.hpp"

namespace rankine {

/// What the physics reads of a cell at the start of a step, apart from its nodes' motion.
template <class T>
struct CellState {
  T material;  ///< The index of its material, held as a number so that it fits a vector lane.
  T mass;
  T per_mass;
  T energy;      ///< The internal energy per unit mass.
  T divergence;  ///< The trace of its viscous strain rate in the cycle before.
  /// Of that and the mean divergences at its corners, the one that falls shortest of it: the
  /// largest if the cell was compressed, and otherwise the least.
  T node_divergence;
};

/// `at_corner(k)` is the mean divergence at corner k.
template <int N, class T, class AtCorner>
RANKINE_FUNCTION T weakest_divergence(const T& own, const AtCorner& at_corner) {
  const T sign = select(own > T(0), T(-1), T(1));
  T largest = sign * own;
  RANKINE_UNROLL
  for (int k = 0; k < N; ++k) largest = greater(sign * at_corner(k), largest);
  return sign * largest;
}

}  // namespace rankine
