// In each step, a node is paired with the faces that it would otherwise enter.
#pragma once

#include "hydro/boundary/contact/search.hpp"
#include "hydro/boundary/push.hpp"

namespace rankine::contact {

/// A face at the middle of the step.
struct Motion {
  FacePoints x;
  std::array<Real3, 4> velocities;    ///< The new ones, if there is no contact.
  std::array<Real3x3, 4> mobilities;  ///< What an impulse adds to those, within the conditions.
  Point normal;
  double thickness;
};

struct Pair {
  Face face;                    ///< As in a Link.
  GlobalId key;                 ///< That of the face, with the link's offset.
  std::array<Real, 4> weights;  ///< Its shape functions, where the node meets it.
  Real3 normal;
  Real3 direction;  ///< That of the impulse.
  Real depth, thickness;
};

/// The pairs of the nodes that a face leads. Each node may have two, as it needs in a groove.
struct Pairs {
  static constexpr int most = 8;
  RANKINE_FUNCTION static int corner_of(int slot) { return slot / 2; }

  unsigned used;  ///< It has a bit for each slot.
  std::array<Pair, most> slots;

  RANKINE_FUNCTION bool has(int slot) const { return (used >> slot & 1) != 0; }
};

/// The worst of a face's pairs, in the thicknesses of the cells.
struct Approach {
  Real rate;  ///< How fast a node nears its face, whether or not it gets there in this step.
  Real overlap;
};

/// The point of a face that is under another point.
struct Foot {
  std::array<double, 4> weights;
  Point normal;
  double depth;                           ///< How far the other point is behind it.
  double squared_distance = Bounds::far;  ///< It is infinite if that is not over the face.
};

RANKINE_FUNCTION Foot find_foot(int dimension, const Motion& face, const Point& point) {
  // The face is at centre + s along + t across + s t warp, where s and t run from −1 to 1.
  const FacePoints& x = face.x;
  const Point offset = point - face_centre(dimension, x);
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
  double s = 0;
  double t = 0;
  for (int step = 0; step < 4; ++step) {
    const Point miss = offset - madd(s * t, warp, madd(s, along, t * across));
    const Point by_s = madd(bounded(t, 0.9), warp, along);
    const Point by_t = madd(bounded(s, 0.9), warp, across);
    const double area = dot(cross(by_s, by_t), face.normal);
    s += dot(cross(miss, by_t), face.normal) / area;
    t += dot(cross(by_s, miss), face.normal) / area;
    if (!(std::abs(s) < 3 && std::abs(t) < 3)) return {};
  }
  if (std::abs(s) > edge || std::abs(t) > edge) return {};

  s = bounded(s, 1);
  t = is_edge ? -1 : bounded(t, 1);
  const Point gap = offset - madd(s * t, warp, madd(s, along, is_edge ? Point{} : t * across));
  const Point tilted = unit_or_zero(cross(madd(t, warp, along), madd(s, warp, across)));
  const double cosine = dot(tilted, face.normal);
  const Point normal = std::abs(cosine) < same_direction ? face.normal
                       : cosine > 0                      ? tilted
                                                         : -tilted;
  return {
      {(1 - s) * (1 - t) / 4, (1 + s) * (1 - t) / 4, (1 + s) * (1 + t) / 4, (1 - s) * (1 + t) / 4},
      normal,
      -dot(gap, normal),
      dot(gap, gap)};
}

/// A node's velocity against the face of its pair. `of_face(k)` is that face's velocity at corner
/// k.
template <class OfFace>
RANKINE_FUNCTION Real3 relative_velocity(const Pair& pair, Real3 velocity, const OfFace& of_face) {
  for (int k = 0; k < 4 && pair.face.index != Link::axis; ++k)
    velocity = madd(-pair.weights[k], of_face(k), velocity);
  return velocity;
}

/// What the boundary conditions do at a surface's nodes.
struct Conditions {
  boundary::StepView step;
  ArrayView<const boundary::Constraint> constraints;
  ArrayView<const NodeWalls> drawn;

  /// Whether a wall or a floor of the node's own already keeps it from moving against this normal.
  RANKINE_FUNCTION bool has_wall(Index place, const Real3& normal) const {
    if (place < 0) return false;
    const NodeWalls& here = drawn[place];
    for (int w = 0; w < here.count; ++w) {
      if (!here.holds(w) && dot(here.walls[w].normal, normal) < -same_direction) return true;
    }
    return norm(boundary::along_walls(normal, constraints[place].normals)) < same_direction;
  }
};

struct DescribeMotions {
  int dimension;
  bool is_ring;
  Conditions conditions;
  FieldView<Face, const SurfaceFace> faces;
  FieldView<Face, const Shape> shapes;
  FieldView<Face, Motion> motions;
  ArrayView<Real4> fluid_areas;  ///< Those of each corner.

  RANKINE_FUNCTION void operator()(Face f) const {
    const boundary::StepView& step = conditions.step;
    const SurfaceFace& face = faces[f];
    Motion& motion = motions[f];
    for (int k = 0; k < 4; ++k) fluid_areas[4 * f.index + k] = {};
    if (shapes[f].is_wall) {
      motion = {shapes[f].x, {}, {}, shapes[f].normal, shapes[f].first_thickness};
      return;
    }
    for (int k = 0; k < 4; ++k) {
      const Node node = face.nodes[k];
      const Index place = face.places[k];
      const boundary::Constraint held =
          place < 0 ? boundary::Constraint{{}, {}, -1, false} : conditions.constraints[place];
      const Real per_mass = held.driver >= 0 ? 0 : 1 / step.mass[node];
      motion.x[k] = vector_cast<double>(step.midstep_position[node]);
      motion.velocities[k] = step.constrained(place, node, held);
      motion.mobilities[k] = per_mass * boundary::projection(held.normals);
    }
    RANKINE_UNROLL
    for (int k = 0; k < 4; ++k) {
      if (!shapes[f].is_fluid || k >= corner_count(dimension - 1)) continue;
      const double turn = is_ring ? revolved(motion.x[k].x, motion.x[k ^ 1].x) : 1;
      fluid_areas[4 * f.index + k].vector =
          vector_cast<Real>(turn * corner_area(dimension, motion.x, k));
    }
    const int corners = corner_count(dimension);
    Point sum{};
    for (int k = 0; k < corners; ++k)
      sum += vector_cast<double>(step.midstep_position[face.cell_nodes[k]]);
    motion.normal = unit_or_zero(face_area(dimension, motion.x));
    motion.thickness =
        2 * dot(motion.normal, face_centre(dimension, motion.x) - sum / (1.0 * corners));
  }
};

struct FindPairs {
  int dimension;
  UnitCell unit_cell;
  Conditions conditions;
  FieldView<Face, const SurfaceFace> faces;
  FieldView<Face, const Shape> shapes;
  ConnectivityView<Face, Link> links;
  FieldView<Face, const Motion> motions;
  AssemblyView fluid_areas;
  FieldView<Face, Pairs> pairs;
  FieldView<Face, Approach> approaches;

  RANKINE_FUNCTION void operator()(Face f) const {
    Pairs& own = pairs[f];
    own.used = 0;
    approaches[f] = {};
    for (int slot = 0; slot < Pairs::most; ++slot) {
      const int k = Pairs::corner_of(slot);
      if (!faces[f].leads[k]) continue;
      Pair& pair = own.slots[slot];
      if (!find_nearest(f, k, slot % 2 == 0 ? nullptr : &own.slots[slot - 1], pair)) {
        slot |= 1;
        continue;
      }
      const Real speed = dot(
          pair.normal, relative_velocity(pair, motions[f].velocities[k],
                                         [&](int j) { return motions[pair.face].velocities[j]; }));
      pair.direction = direction_at(faces[f].nodes[k], pair.normal);
      const Real thinner = lesser(pair.thickness, static_cast<Real>(motions[f].thickness));
      if (thinner > 0) approaches[f].rate = greater(-speed / thinner, approaches[f].rate);
      if (pair.depth < 0 && has_slack(f, pair.face)) continue;
      if (boundary::excess_depth(pair.depth, pair.depth - conditions.step.dt * speed) > 0)
        own.used |= 1U << slot;
    }
  }

  RANKINE_FUNCTION bool has_slack(Face own, Face other) const {
    return other.index != Link::axis && shapes[other].is_fluid && !shapes[own].is_fluid;
  }

  /// A fluid's node is pushed back along the sum of its faces' areas, which is how its pressure
  /// pushes it. Any other direction would leave a force along the surface, which nothing resists.
  RANKINE_FUNCTION Real3 direction_at(Node node, const Real3& normal) const {
    Real3 sum{};
    for (const Index t : fluid_areas.node_terms[node]) {
      const Real3& area = fluid_areas.terms[t].vector;
      if (dot(area, normal) < Real(alongside) * norm(area)) sum -= area;
    }
    return norm(sum) > 0 ? normalized(sum) : normal;
  }

  /// Whether a face reaches out in front of that of a node's pair. The far side of a ridge does
  /// not.
  RANKINE_FUNCTION static bool rises_from(const Pair& pair, const Point& node, const Motion& face,
                                          double size) {
    double highest = 0;
    RANKINE_UNROLL
    for (int k = 0; k < 4; ++k)
      highest =
          greater(dot(face.x[k] - node, vector_cast<double>(pair.normal)) - pair.depth, highest);
    return highest > margin / 2 * size;
  }

  /// Finds the nearest face that corner k is over. After a `first` one, that must be the other side
  /// of a groove.
  RANKINE_FUNCTION bool find_nearest(Face f, int k, const Pair* first, Pair& nearest) const {
    const Point& point = motions[f].x[k];
    double least = Bounds::far;
    for (const Link& link : links[f]) {
      const bool is_axis = link.face.index == Link::axis;
      const Point normal = is_axis ? Point{1, 0, 0} : motions[link.face].normal;
      if (first != nullptr && dot(vector_cast<double>(first->normal), normal) > same_direction)
        continue;
      if ((is_axis || shapes[link.face].is_wall) &&
          conditions.has_wall(faces[f].places[k], vector_cast<Real>(normal)))
        continue;
      Foot foot{{}, normal, -point.x, point.x * point.x};
      double thickness = shapes[f].size;
      GlobalId key = -1;
      if (!is_axis) {
        if (!faces_towards(shapes[f], k, shapes[link.face], normal, link.offset)) continue;
        const Motion& other = motions[link.face];
        const Point image = point - shift_of(unit_cell, link.offset);
        if (first != nullptr && !rises_from(*first, image, other, shapes[link.face].size)) continue;
        foot = find_foot(dimension, other, image);
        thickness = other.thickness;
        if (has_slack(f, link.face))
          foot.depth -= slack * lesser(thickness, shapes[link.face].size);
        key = shapes[link.face].key + key_of(0, link.offset);
      }
      if (!(foot.squared_distance < least && foot.depth < deepest_pair * thickness)) continue;
      least = foot.squared_distance;
      nearest = {link.face,
                 key,
                 {},
                 vector_cast<Real>(foot.normal),
                 {},
                 static_cast<Real>(foot.depth),
                 static_cast<Real>(thickness)};
      for (int j = 0; j < 4; ++j) nearest.weights[j] = static_cast<Real>(foot.weights[j]);
    }
    return least < Bounds::far;
  }
};

}  // namespace rankine::contact
