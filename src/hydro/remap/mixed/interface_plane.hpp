// A piecewise linear interface (PLIC) in the unit cube.
#pragma once

#include <cmath>

#include "accel/real3.hpp"

namespace rankine::remap {

/// The volume of the part of the unit cube in which normal·ξ ≤ level. The formulas are those of
/// Scardovelli and Zaleski, arranged so that a component of the normal may be zero.
RANKINE_FUNCTION Real volume_below(const Real3& normal, Real level) {
  Real3 m{};
  for (int axis = 0; axis < 3; ++axis) {
    m[axis] = std::abs(normal[axis]);
    level -= lesser(normal[axis], Real(0));
  }
  const Real sum = m.x + m.y + m.z;
  if (level <= 0 || level >= sum) return level <= 0 ? 0 : 1;
  const Real least = lesser(m.x, lesser(m.y, m.z)) / sum;
  const Real most = greater(m.x, greater(m.y, m.z)) / sum;
  const Real middle = greater(lesser(m.x, m.y), lesser(greater(m.x, m.y), m.z)) / sum;

  // The cube is symmetric, so only the smaller of the two parts needs a formula.
  const Real s = lesser(level, sum - level) / sum;
  const auto corner = [&](Real depth) {
    return depth > 0 ? depth / least * (depth / middle) * (depth / (6 * most)) : 0;
  };
  Real volume = (2 * s - least - middle) / (2 * most);
  if (s < least) {
    volume = corner(s);
  } else if (s < least + middle) {
    volume = (3 * s * (s - least) + least * least) / (6 * middle * most) - corner(s - middle) -
             corner(s - most);
  }
  return 2 * level < sum ? volume : 1 - volume;
}

/// The level below which the given volume lies, by bisection.
RANKINE_FUNCTION Real level_of(const Real3& normal, Real volume) {
  Real low = 0;
  Real high = 0;
  for (int axis = 0; axis < 3; ++axis) (normal[axis] < 0 ? low : high) += normal[axis];
  RANKINE_KEEP_ROLLED
  for (int i = 0; i < 40; ++i) {
    const Real middle = (low + high) / 2;
    (volume_below(normal, middle) < volume ? low : high) = middle;
  }
  return (low + high) / 2;
}

}  // namespace rankine::remap
