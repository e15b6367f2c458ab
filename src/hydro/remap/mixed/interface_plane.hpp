// A piecewise linear interface (PLIC) in the unit cube.
#pragma once

#include <cmath>

#include "accel/real3.hpp"

namespace rankine::remap {

/// A plane's normal, mirrored and scaled so that its components are positive and add up to 1. The
/// cube is symmetric, so only a level s of at most ½ needs formulas. They are those of Scardovelli
/// and Zaleski, arranged so that a component may be zero.
struct SortedNormal {
  Real least, middle, most;
  Real lowest_level = 0;  ///< That of the original normal at the cube's lowest corner.
  Real span = 0;          ///< How much higher it is at the opposite corner.

  RANKINE_FUNCTION explicit SortedNormal(const Real3& normal) {
    Real3 m{};
    for (int axis = 0; axis < 3; ++axis) {
      m[axis] = std::abs(normal[axis]);
      lowest_level += lesser(normal[axis], Real(0));
      span += m[axis];
    }
    least = lesser(m.x, lesser(m.y, m.z)) / span;
    most = greater(m.x, greater(m.y, m.z)) / span;
    middle = greater(lesser(m.x, m.y), lesser(greater(m.x, m.y), m.z)) / span;
  }

  struct Cut {
    Real volume;  ///< That below the plane.
    Real slope;   ///< Its derivative with respect to s.
  };

  RANKINE_FUNCTION Cut cut_at(Real s) const {
    const auto corner = [&](Real depth) -> Cut {
      if (!(depth > 0)) return {0, 0};
      const Real slope = depth / least * (depth / middle) / (2 * most);
      return {slope * depth / 3, slope};
    };
    if (s < least) return corner(s);
    if (s >= least + middle) return {(2 * s - least - middle) / (2 * most), 1 / most};
    const Cut second = corner(s - middle);
    const Cut third = corner(s - most);
    return {
        (3 * s * (s - least) + least * least) / (6 * middle * most) - second.volume - third.volume,
        (2 * s - least) / (2 * middle * most) - second.slope - third.slope};
  }

  /// The volume is convex in s, so after its first step Newton's method falls steadily to the root,
  /// and stops at round-off. It starts from the formula that is exact in a square.
  RANKINE_FUNCTION Real level_of(Real volume) const {
    if (!(volume > 0)) return 0;
    const Real linear = madd(volume, most, (least + middle) / 2);
    if (linear >= least + middle) return linear;
    const auto improved = [&](Real s) {
      const Cut cut = cut_at(s);
      return lesser(s - (cut.volume - volume) / cut.slope, Real(0.5));
    };
    Real s = improved(least / 2 + root(greater(2 * middle * most * volume - least * least / 12,
                                               least * least / 4)));
    // Towards a corner, each step takes a third off. This many reach the least volume of a part.
    constexpr int most_steps = 40;
    RANKINE_KEEP_ROLLED
    for (int step = 0; step < most_steps; ++step) {
      const Real next = improved(s);
      if (!(next < s)) break;
      s = next;
    }
    return s;
  }
};

/// The volume of the part of the unit cube in which normal·ξ ≤ level.
RANKINE_FUNCTION Real volume_below(const Real3& normal, Real level) {
  const SortedNormal sorted(normal);
  level -= sorted.lowest_level;
  if (level <= 0 || level >= sorted.span) return level <= 0 ? 0 : 1;
  const Real volume = sorted.cut_at(lesser(level, sorted.span - level) / sorted.span).volume;
  return 2 * level < sorted.span ? volume : 1 - volume;
}

/// The level below which the given volume lies. It must be right to round-off: a larger error would
/// decide whether a trace of material stays behind, and so part flows that should be mirror images.
RANKINE_FUNCTION Real level_of(const Real3& normal, Real volume) {
  const SortedNormal sorted(normal);
  const Real s = sorted.level_of(lesser(volume, 1 - volume));
  return madd(2 * volume < 1 ? s : 1 - s, sorted.span, sorted.lowest_level);
}

}  // namespace rankine::remap
