// Where a point is over a moving face.
#pragma once

#include "hydro/boundary/contact/search.hpp"

namespace rankine::contact {

/// A face at the middle of the step.
struct Motion {
  FacePoints x;
  std::array<Real3, 4> velocities;    ///< The new ones, if there is no contact.
  std::array<Real3x3, 4> mobilities;  ///< What an impulse adds to those, within the conditions.
  Point normal;
  double thickness;
  double head;  ///< A fluid's pressure over its density.
  // These let a search for pairs pass over most faces without reading their corners.
  Point centre;
  double squared_radius;
  Real3 mean_velocity;

  RANKINE_FUNCTION void summarise(int dimension) {
    centre = face_centre(dimension, x);
    squared_radius = 0;
    mean_velocity = {};
    RANKINE_UNROLL
    for (int k = 0; k < 4; ++k) {
      squared_radius = greater(dot(x[k] - centre, x[k] - centre), squared_radius);
      mean_velocity = madd(Real(0.25), velocities[k], mean_velocity);
    }
  }

  RANKINE_FUNCTION bool may_be_under(const Point& point) const {
    const Point aside = cross(point - centre, normal);
    return dot(aside, aside) < widest_face * widest_face * squared_radius;
  }
};

/// The point of a face that is under another point.
struct Foot {
  std::array<double, 4> weights;
  Point normal;
  double depth;                           ///< How far the other point is behind it.
  double squared_distance = Bounds::far;  ///< It is infinite if that is not over the face.
};

RANKINE_FUNCTION Foot find_foot(int dimension, const Motion& face, const Point& point,
                                const Bulges& bulges = {}) {
  // The face is at centre + s along + t across + s t warp, where s and t run from −1 to 1.
  const FacePoints& x = face.x;
  const Point offset = point - face.centre;
  const bool is_edge = dimension == 2;
  const Point along = is_edge ? 0.5 * (x[1] - x[0]) : 0.25 * ((x[1] - x[0]) + (x[2] - x[3]));
  const Point across = is_edge ? Point{0, 0, 1} : 0.25 * ((x[3] - x[0]) + (x[2] - x[1]));
  const Point warp = is_edge ? Point{} : 0.25 * ((x[0] - x[1]) + (x[2] - x[3]));
  constexpr double edge = 1 + 2 * margin;
  const auto bounded = [](double value, double most) {
    return lesser(greater(value, -most), most);
  };

  // Newton's method is exact at once on a parallelogram. Its tangents are taken within the face,
  // since they may vanish outside it.
  constexpr double converged = 1e-6;  // The error after such a step is its square.
  double s = 0;
  double t = 0;
  for (int step = 0; step < 4; ++step) {
    const Point miss = offset - madd(s * t, warp, madd(s, along, t * across));
    const Point by_s = madd(bounded(t, 0.9), warp, along);
    const Point by_t = madd(bounded(s, 0.9), warp, across);
    const double area = dot(cross(by_s, by_t), face.normal);
    const double in_s = dot(cross(miss, by_t), face.normal) / area;
    const double in_t = dot(cross(by_s, miss), face.normal) / area;
    s += in_s;
    t += in_t;
    const bool is_near = std::abs(s) < 3 && std::abs(t) < 3;
    if (!is_near) return {};
    if (is_edge || std::abs(in_s) + std::abs(in_t) < converged) break;
  }
  if (std::abs(s) > edge || std::abs(t) > edge) return {};

  s = bounded(s, 1);
  t = is_edge ? -1 : bounded(t, 1);
  const Point gap = offset - madd(s * t, warp, madd(s, along, is_edge ? Point{} : t * across));
  const Point by_s = madd(t, warp, along);
  const Point by_t = madd(s, warp, across);
  const double along_s = (bulges[0] * (1 - t) + bulges[2] * (1 + t)) / 2;
  const double along_t = (bulges[3] * (1 - s) + bulges[1] * (1 + s)) / 2;
  const double height = (1 - s * s) * along_s + (1 - t * t) * along_t;
  const double rise_s = (1 - t * t) * (bulges[1] - bulges[3]) / 2 - 2 * s * along_s;
  const double rise_t = (1 - s * s) * (bulges[2] - bulges[0]) / 2 - 2 * t * along_t;
  const Point tilted = unit_or_zero(
      cross(madd(rise_s, face.normal, by_s), madd(is_edge ? 0 : rise_t, face.normal, by_t)));
  const double cosine = dot(tilted, face.normal);
  const Point normal = std::abs(cosine) < same_direction ? face.normal
                       : cosine > 0                      ? tilted
                                                         : -tilted;
  return {
      {(1 - s) * (1 - t) / 4, (1 + s) * (1 - t) / 4, (1 + s) * (1 + t) / 4, (1 - s) * (1 + t) / 4},
      normal,
      dot(height * face.normal - gap, normal),
      dot(gap, gap)};
}

}  // namespace rankine::contact
