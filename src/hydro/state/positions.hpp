#pragma once

#include <array>

#include "accel/real3.hpp"
#include "mesh/field.hpp"

namespace rankine {

/// Where the nodes are now, or will be after moving at their velocities for the time `ahead`.
struct Positions {
  FieldView<Node, const Real3> stored, velocity;
  Real lag;  ///< See State.
  Real ahead = 0;

  Positions after(Real time) const { return {stored, velocity, lag, time}; }

  RANKINE_FUNCTION Real3 operator[](Node node) const {
    return madd(ahead, velocity[node], madd(lag, velocity[node], stored[node]));
  }
  RANKINE_FUNCTION Point operator()(Node node) const { return vector_cast<double>((*this)[node]); }
  RANKINE_FUNCTION std::array<Point, 4> operator()(const std::array<Node, 4>& nodes) const {
    return {(*this)(nodes[0]), (*this)(nodes[1]), (*this)(nodes[2]), (*this)(nodes[3])};
  }
};

}  // namespace rankine
