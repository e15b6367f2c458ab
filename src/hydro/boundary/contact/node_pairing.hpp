// In each step, a node is paired with the nearest faces that it is over.
#pragma once

#include "hydro/boundary/contact/motions.hpp"

namespace rankine::contact {

/// What the kernels that make pairs have in common.
struct Pairing {
  int dimension;
  bool is_ring;
  UnitCell unit_cell;
  Conditions conditions;
  FieldView<Face, const SurfaceFace> faces;
  FieldView<Face, const Shape> shapes;
  ConnectivityView<Face, Link> links;
  FieldView<Face, const Motion> motions;
  FieldView<Face, Pairs> pairs;

  /// Roughly the area of the smaller of two faces. The pairs of both bodies have the same, since
  /// the sweeps converge best if those weigh alike.
  RANKINE_FUNCTION double common_area(Face f, Face other) const {
    const auto width = [&](Face face) {
      return greater(2 * root(motions[face].squared_radius), least_size * shapes[face].size);
    };
    const double own = width(f);
    const double theirs = other.index == Link::axis ? own : width(other);
    const double least = lesser(own, theirs);
    const double radius = greater(motions[f].centre.x, own + theirs);
    return least * (dimension == 3 ? least / 2 : is_ring ? revolved(radius, radius) : 1);
  }

  /// The caller sets its own weights.
  RANKINE_FUNCTION Pair pair_at(Face f, const Foot& foot, const Link& link, double depth,
                                double thickness) const {
    const Real3 normal = vector_cast<Real>(foot.normal);
    Pair pair{link.face,
              false,
              link.key(shapes),
              {},
              {},
              normal,
              normal,
              static_cast<Real>(depth),
              static_cast<Real>(thickness),
              static_cast<Real>(common_area(f, link.face))};
    RANKINE_UNROLL
    for (int k = 0; k < 4; ++k) pair.weights[k] = static_cast<Real>(foot.weights[k]);
    return pair;
  }

  RANKINE_FUNCTION bool is_fluid(Face face) const {
    return face.index != Link::axis && shapes[face].is_fluid;
  }
  RANKINE_FUNCTION bool has_slack(Face own, Face other) const {
    return is_fluid(other) && !is_fluid(own);
  }
};

/// Pairs the node at a corner that leads it.
struct PairNode : Pairing {
  AssemblyView fluid_areas;

  RANKINE_FUNCTION void operator()(Face f, int k) const {
    Pair* const own = &pairs[f].slots[Pairs::first_slot(k)];
    int found = 0;
    while (found < dimension && find_nearest(f, k, own, found)) ++found;
    for (int m = 0; m < found; ++m) aim_along_fluid(faces[f].nodes[k], own, found, m);
    pairs[f].found[k] = static_cast<std::uint8_t>(found);
  }

  /// A fluid's node is pushed back along the sum of its faces' areas, which is how its pressure
  /// pushes it. Any other direction would leave a force along the surface, which nothing resists.
  /// Each face counts for the pair that it lies along, or else, as past a slight kink, for the
  /// first.
  RANKINE_FUNCTION void aim_along_fluid(Node node, Pair* own, int found, int m) const {
    Real3 sum{};
    Real3 covered{};
    for (const Index t : fluid_areas.node_terms[node]) {
      const auto& [area, share] = fluid_areas.terms[t];
      int owner = 0;
      while (owner < found && !(dot(area, own[owner].normal) < Real(alongside) * norm(area)))
        ++owner;
      if (owner % found != m) continue;
      sum -= (owner == m ? 1 : share) * area;
      covered -= share * area;
    }
    Pair& pair = own[m];
    if (!(dot(sum, pair.normal) > 0)) return;
    pair.direction = normalized(sum);
    pair.area = norm(sum);
    pair.covered = dot(covered, pair.direction);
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

  /// Finds the nearest face that corner k is over, as its pair after the `found` ones. It must make
  /// a groove with each of those, or for a fluid a ridge, since a fluid may press on both its
  /// sides.
  RANKINE_FUNCTION bool find_nearest(Face f, int k, Pair* own, int found) const {
    const Point point = motions[f].x[k];
    double least = Bounds::far;
    for (const Link& link : links[f]) {
      const bool is_axis = link.face.index == Link::axis;
      const Point image = point - shift_of(unit_cell, link.offset);
      if (!is_axis && !motions[link.face].may_be_under(image)) continue;
      const Point normal = is_axis ? Point{1, 0, 0} : motions[link.face].normal;
      bool is_new = true;
      bool is_groove = true;
      for (int m = 0; m < found; ++m) {
        is_new = is_new && dot(vector_cast<double>(own[m].normal), normal) <= same_direction;
        is_groove = is_groove && (is_axis || rises_from(own[m], image, motions[link.face],
                                                        shapes[link.face].size));
      }
      if (!is_new || !(is_groove || shapes[f].is_fluid)) continue;
      if ((is_axis || shapes[link.face].is_wall) &&
          conditions.has_wall(faces[f].places[k], vector_cast<Real>(normal)))
        continue;
      Foot foot{{}, normal, -point.x, point.x * point.x};
      double thickness = shapes[f].size;
      if (!is_axis) {
        if (!faces_towards(shapes[f], k, shapes[link.face], normal, link.offset)) continue;
        const Motion& other = motions[link.face];
        // A fluid that slid over flat faces would ring, and the viscosity would then stop its
        // shear.
        foot = find_foot(dimension, other, image,
                         shapes[f].is_fluid ? shapes[link.face].bulges : Bulges{});
        thickness = other.thickness;
        if (has_slack(f, link.face))
          foot.depth -= slack * lesser(thickness, shapes[link.face].size);
      }
      const bool is_nearest =
          foot.squared_distance < least && foot.depth < deepest_pair * thickness;
      if (!is_nearest) continue;
      least = foot.squared_distance;
      // A node that has slid away from a ridge is held there, but is hardly pulled back.
      own[found] =
          pair_at(f, foot, link, is_groove ? foot.depth : lesser(foot.depth, margin * thickness),
                  thickness);
      own[found].is_past_ridge = !is_groove;
      own[found].own_weights[k] = 1;
    }
    return least < Bounds::far;
  }
};

}  // namespace rankine::contact
