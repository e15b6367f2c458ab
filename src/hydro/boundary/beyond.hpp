// What is beyond an outer side of a cell. `Topology::sides_across` has these in place of a
// neighbour.
#pragma once

#include "accel/scalar.hpp"

namespace rankine {

inline constexpr Index wall_side = -1;
inline constexpr Index surface_side = -2;  ///< It moves with the material.
inline constexpr Index free_side = -3;     ///< Material leaves through it, and nothing enters.
/// An open side has this, minus the index of its Crossing.
inline constexpr Index first_open_side = -4;

/// Whether nothing crosses the side.
template <class T>
RANKINE_FUNCTION auto is_closed(const T& across) {
  return across < T(0) && across > T(free_side);
}

}  // namespace rankine
