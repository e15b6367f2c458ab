// A point of one face, which is mostly a node, and another face that it would enter.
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

struct Pair {
  Face face;           ///< As in a Link.
  bool is_past_ridge;  ///< Whether that is on the far side of a ridge from the node's first pair.
  GlobalId key;        ///< That of the face, with the link's offset.
  /// The shape functions of the point's own face and of that one, where they meet.
  std::array<Real, 4> own_weights, weights;
  Real3 normal;
  Real3 direction;  ///< That of the impulse.
  Real depth, thickness;
  Real area;         ///< That which the point stands for.
  Real covered = 0;  ///< The part of a fluid's that lies on other faces.

  RANKINE_FUNCTION Real bare_share() const { return 1 - covered / area; }
};

/// A face's pairs. Each corner has three slots, which its node needs in the corner of a box. If
/// that leaves the last one free, it serves the edge from this corner to the next.
struct Pairs {
  static constexpr int per_corner = 3;
  static constexpr int most = 4 * per_corner;

  unsigned used;                      ///< It has a bit for each slot.
  std::array<std::uint8_t, 4> found;  ///< How many pairs each node has, whether used or not.
  std::array<Pair, most> slots;

  RANKINE_FUNCTION static int first_slot(int k) { return per_corner * k; }
  RANKINE_FUNCTION static int edge_slot(int k) { return first_slot(k + 1) - 1; }
  RANKINE_FUNCTION int end_slot(int k) const { return first_slot(k) + found[k]; }
  RANKINE_FUNCTION bool has(int slot) const { return (used >> slot & 1) != 0; }

  /// What a pair weighs at its own nodes. Those of one node weigh the same, or one would outweigh
  /// another in a direction in which it does not push.
  RANKINE_FUNCTION Real own_area(int slot) const {
    const int k = slot / per_corner;
    Real widest = slots[slot].area;
    for (int twin = first_slot(k); slot < end_slot(k) && twin < end_slot(k); ++twin) {
      if (has(twin)) widest = greater(slots[twin].area, widest);
    }
    return widest;
  }

  /// A node's later pairs add to its load only as far as their normals agree with an earlier one.
  RANKINE_FUNCTION Real added_area(int slot) const {
    const int k = slot / per_corner;
    Real agreement = -1;
    for (int twin = first_slot(k); slot < end_slot(k) && twin < slot; ++twin) {
      if (has(twin))
        agreement = greater(std::abs(dot(slots[twin].normal, slots[slot].normal)), agreement);
    }
    return own_area(slot) * std::abs(agreement);
  }

  /// A bit for each used pair whose other face has this key.
  RANKINE_FUNCTION unsigned naming(GlobalId key) const {
    unsigned bits = 0;
    for (int slot = 0; used >> slot != 0; ++slot) {
      if (has(slot) && slots[slot].key == key) bits |= 1U << slot;
    }
    return bits;
  }
};

/// The impulses of a face's pairs.
struct Sizes {
  std::array<Real, Pairs::most> whole;
  std::array<Real, 4> pressures;  ///< What each node of a fluid spreads on a unit of area.

  /// The part of an impulse that is not spread.
  RANKINE_FUNCTION Real at_point(int slot, const Pair& pair) const {
    return whole[slot] - pressures[slot / Pairs::per_corner] * pair.covered;
  }

  /// A node spreads the pressure that all of its pairs have in common.
  RANKINE_FUNCTION void find_pressures(const Pairs& pairs) {
    for (int k = 0; k < 4; ++k) {
      Real least = -1;
      for (int slot = Pairs::first_slot(k); slot < pairs.end_slot(k); ++slot) {
        const Real pressure = whole[slot] / pairs.slots[slot].area;
        if (pairs.slots[slot].covered > 0 && (least < 0 || pressure < least)) least = pressure;
      }
      pressures[k] = greater(least, Real(0));
    }
  }
};

/// The worst of a face's pairs, in the thicknesses of the cells.
struct Approach {
  Real rate;  ///< How fast a node nears its face, whether or not it gets there in this step.
  Real overlap;
  Real chord;        ///< How deep a fluid's face cuts into a curved body.
  bool is_cornered;  ///< Whether a fluid's node lies in a groove of another fluid.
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

struct CornerVelocity {
  FieldView<Face, const std::array<Real4, 4>> corners;
  RANKINE_FUNCTION Real3 operator()(Face face, int k) const { return corners[face][k].vector; }
};

/// The velocity of a pair's point, on the face `own`, against the other face. `at(face, k)` is that
/// of a corner.
template <class At>
RANKINE_FUNCTION Real3 relative_velocity(Face own, const Pair& pair, const At& at) {
  Real3 sum{};
  for (int k = 0; k < 4; ++k) {
    if (pair.own_weights[k] > 0) sum = madd(pair.own_weights[k], at(own, k), sum);
    if (pair.weights[k] > 0) sum = madd(-pair.weights[k], at(pair.face, k), sum);
  }
  return sum;
}

}  // namespace rankine::contact
