// The part of one face that lies over another.
#pragma once

#include "hydro/boundary/contact/foot.hpp"
#include "hydro/physics/ring.hpp"

namespace rankine::contact {

/// What is left of a quadrilateral within the four sides of a face.
struct Polygon {
  static constexpr int most = 8;
  std::array<Point, most> x;
  int count;

  /// The part on the side of a plane to which `inward` points, by Sutherland and Hodgman's method.
  RANKINE_FUNCTION Polygon clipped(const Point& origin, const Point& inward) const {
    Polygon rest{{}, 0};
    for (int i = 0; i < count; ++i) {
      const Point& next = x[i + 1 == count ? 0 : i + 1];
      const double from = dot(x[i] - origin, inward);
      const double to = dot(next - origin, inward);
      if (from >= 0 && rest.count < most) rest.x[rest.count++] = x[i];
      if (from * to < 0 && rest.count < most)
        rest.x[rest.count++] = madd(from / (from - to), next - x[i], x[i]);
    }
    return rest;
  }
};

/// In 2D, an edge stands for a strip of unit depth.
RANKINE_FUNCTION FacePoints quadrilateral(int dimension, const FacePoints& x) {
  const Point depth{0, 0, 1};
  return dimension == 3 ? x : FacePoints{x[0], x[1], x[1] + depth, x[0] + depth};
}

/// It is false if one side of `own` has the whole of the other face beyond it.
RANKINE_FUNCTION bool may_overlap(int dimension, const Motion& own, const Motion& other,
                                  const Point& shift) {
  const FacePoints sides = quadrilateral(dimension, own.x);
  const FacePoints x = quadrilateral(dimension, other.x);
  bool is_apart = false;
  RANKINE_UNROLL
  for (int k = 0; k < 4; ++k) {
    const Point inward = cross(own.normal, sides[(k + 1) % 4] - sides[k]);
    double most = -Bounds::far;
    RANKINE_UNROLL
    for (int l = 0; l < 4; ++l) most = greater(dot(x[l] + shift - sides[k], inward), most);
    is_apart = is_apart || most < 0;
  }
  return !is_apart;
}

struct Overlap {
  Real3 push;  ///< The force on the second face, for a unit pressure on a unit of the first's area.
  /// Entry [k][l] is the integral of the first face's shape function k times the second's l.
  std::array<std::array<Real, 4>, 4> areas;
};

/// Integrates over the part of `own` that is within `range` of `other` along its normal. `shift`
/// brings the other face here.
RANKINE_FUNCTION Overlap find_overlap(int dimension, bool is_ring, const Motion& own,
                                      const Motion& other, const Point& shift, double range) {
  const FacePoints sides = quadrilateral(dimension, own.x);
  const FacePoints x = quadrilateral(dimension, other.x);
  Polygon part{{x[3] + shift, x[2] + shift, x[1] + shift, x[0] + shift}, 4};
  for (int k = 0; k < 4 && part.count > 0; ++k)
    part = part.clipped(sides[k], cross(own.normal, sides[(k + 1) % 4] - sides[k]));

  // Three points in each triangle of a fan integrate a quadratic exactly.
  Overlap overlap{};
  for (int i = 2; i < part.count; ++i) {
    const std::array<Point, 3> triangle{part.x[0], part.x[i - 1], part.x[i]};
    const double area =
        dot(cross(triangle[1] - triangle[0], triangle[2] - triangle[0]), own.normal) / 2;
    if (!(area > 0)) continue;
    for (const Point& vertex : triangle) {
      Point point = madd(0.5, vertex, (triangle[0] + triangle[1] + triangle[2]) / 6.0);
      if (dimension == 2) point.z = 0;
      const Foot on_own = find_foot(dimension, own, point);
      const Foot on_other = find_foot(dimension, other, point - shift);
      if (!(on_own.squared_distance < range * range)) continue;
      const double weight = area / 3 * (is_ring ? revolved(point.x, point.x) : 1);
      for (int k = 0; k < 4; ++k) {
        for (int l = 0; l < 4; ++l)
          overlap.areas[k][l] +=
              static_cast<Real>(weight * on_own.weights[k] * on_other.weights[l]);
      }
    }
  }
  overlap.push = vector_cast<Real>(other.normal / dot(other.normal, own.normal));
  return overlap;
}

}  // namespace rankine::contact
