#pragma once

#include <limits>

#include "accel/real3.hpp"

namespace rankine {

/// An axis-aligned bounding box. It starts empty, and grows to hold what is added to it.
struct Bounds {
  static constexpr double far = std::numeric_limits<double>::infinity();
  Point low{far, far, far};
  Point high{-far, -far, -far};

  template <class Points>
  static Bounds around(const Points& points) {
    Bounds bounds;
    for (const Point& point : points) bounds.add(point);
    return bounds;
  }

  RANKINE_FUNCTION void add(const Point& point) { merge({point, point}); }
  RANKINE_FUNCTION void merge(const Bounds& other) {
    low = {lesser(low.x, other.low.x), lesser(low.y, other.low.y), lesser(low.z, other.low.z)};
    high = {greater(high.x, other.high.x), greater(high.y, other.high.y),
            greater(high.z, other.high.z)};
  }

  RANKINE_FUNCTION Bounds widened(double margin) const {
    const Point step{margin, margin, margin};
    return {low - step, high + step};
  }

  RANKINE_FUNCTION Point centre() const { return 0.5 * (low + high); }
  double longest_side() const {
    return greater(high.x - low.x, greater(high.y - low.y, high.z - low.z));
  }

  RANKINE_FUNCTION bool overlaps(const Bounds& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y && low.z <= other.high.z && other.low.z <= high.z;
  }

  RANKINE_FUNCTION double squared_distance(const Point& point) const {
    const Point below = low - point;
    const Point above = point - high;
    const Point gap{greater(greater(below.x, above.x), 0.0),
                    greater(greater(below.y, above.y), 0.0),
                    greater(greater(below.z, above.z), 0.0)};
    return dot(gap, gap);
  }
};

}  // namespace rankine
