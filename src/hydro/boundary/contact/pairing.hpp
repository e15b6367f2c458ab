// In each step, a node is paired with the faces that it would otherwise enter.
#pragma once

#include "hydro/boundary/contact/motions.hpp"
#include "hydro/boundary/push.hpp"

namespace rankine::contact {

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

  /// Pairs the node at a corner that leads it. This comes first, with a thread for each node.
  RANKINE_FUNCTION void pair_node(Face f, int k) const {
    Pairs& own = pairs[f];
    int found = 0;
    for (; found < 2; ++found) {
      Pair& pair = own.slots[2 * k + found];
      if (!find_nearest(f, k, found == 0 ? nullptr : &own.slots[2 * k], pair)) break;
      pair.direction = direction_at(faces[f].nodes[k], pair.normal);
    }
    own.found[k] = static_cast<std::uint8_t>(found);
  }

  /// Chooses the pairs of a face's nodes that need an impulse, and adds those of its edges.
  RANKINE_FUNCTION void operator()(Face f) const {
    Pairs& own = pairs[f];
    own.used = 0;
    approaches[f] = {};
    for (int k = 0; k < 4; ++k) {
      for (int slot = 2 * k; faces[f].leads[k] && slot < 2 * k + own.found[k]; ++slot) {
        const Pair& pair = own.slots[slot];
        note_approach(f, -parting_speed(f, pair), pair.thickness);
        if (pair.depth >= 0 || !has_slack(f, pair.face)) use_if_entering(f, slot);
      }
    }
    if (dimension == 3 && !shapes[f].is_wall) pair_edges(f);
  }

  RANKINE_FUNCTION Real parting_speed(Face f, const Pair& pair) const {
    return dot(pair.normal, relative_velocity(f, pair, [&](Face face, int k) {
                 return motions[face].velocities[k];
               }));
  }

  RANKINE_FUNCTION void note_approach(Face f, Real speed, Real other_thickness) const {
    const Real thinner = lesser(other_thickness, static_cast<Real>(motions[f].thickness));
    if (thinner > 0) approaches[f].rate = greater(speed / thinner, approaches[f].rate);
  }

  RANKINE_FUNCTION void use_if_entering(Face f, int slot) const {
    const Pair& pair = pairs[f].slots[slot];
    const Real next_depth = pair.depth - conditions.step.dt * parting_speed(f, pair);
    if (boundary::excess_depth(pair.depth, next_depth, conditions.step.pace) > 0)
      pairs[f].used |= 1U << slot;
  }

  /// Two slender bodies may cross with no node of either over a face of the other. So the point of
  /// each edge that is nearest to a face's centre meets that face, once it is deeper than the
  /// slack.
  RANKINE_FUNCTION void pair_edges(Face f) const {
    const Motion own = motions[f];
    std::array<double, 4> deepest{};
    for (const Link& link : links[f]) {
      const Motion& other = motions[link.face];
      if (!(dot(own.normal, other.normal) < opposed)) continue;
      const Point shift = shift_of(unit_cell, link.offset);
      const Point centre = other.centre + shift;
      const double thickness = lesser(own.thickness, other.thickness);
      note_approach(f,
                    dot(vector_cast<Real>(other.normal), other.mean_velocity - own.mean_velocity),
                    static_cast<Real>(other.thickness));
      double deepest_corner = 0;
      RANKINE_UNROLL
      for (int k = 0; k < 4; ++k)
        deepest_corner = greater(dot(centre - own.x[k], other.normal), deepest_corner);
      if (deepest_corner <= slack * thickness) continue;
      RANKINE_UNROLL
      for (int k = 0; k < 4; ++k) {
        const Point edge = own.x[(k + 1) % 4] - own.x[k];
        const double share = dot(centre - own.x[k], edge) / dot(edge, edge);
        const Point point = madd(share, edge, own.x[k]);
        const double least = slack * thickness + deepest[k];
        const bool is_behind = share > 0 && share < 1 && dot(centre - point, other.normal) > least;
        if (!is_behind) continue;
        const Foot foot = find_foot(3, other, point - shift);
        const bool is_within = foot.squared_distance < Bounds::far && foot.depth > least &&
                               foot.depth < deepest_pair * other.thickness;
        if (!is_within) continue;
        deepest[k] = foot.depth - slack * thickness;
        Pair& found = pairs[f].slots[Pairs::of_nodes + k];
        found = pair_at(foot, link, deepest[k], other.thickness);
        found.own_weights[k] = static_cast<Real>(1 - share);
        found.own_weights[(k + 1) % 4] = static_cast<Real>(share);
      }
    }
    RANKINE_UNROLL
    for (int k = 0; k < 4; ++k) {
      if (deepest[k] > 0) use_if_entering(f, Pairs::of_nodes + k);
    }
  }

  /// The caller sets its own weights.
  RANKINE_FUNCTION Pair pair_at(const Foot& foot, const Link& link, double depth,
                                double thickness) const {
    const Real3 normal = vector_cast<Real>(foot.normal);
    Pair pair{link.face,
              link.key(shapes),
              {},
              {},
              normal,
              normal,
              static_cast<Real>(depth),
              static_cast<Real>(thickness)};
    RANKINE_UNROLL
    for (int k = 0; k < 4; ++k) pair.weights[k] = static_cast<Real>(foot.weights[k]);
    return pair;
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
    const Point point = motions[f].x[k];
    double least = Bounds::far;
    for (const Link& link : links[f]) {
      const bool is_axis = link.face.index == Link::axis;
      const Point image = point - shift_of(unit_cell, link.offset);
      if (!is_axis && !motions[link.face].may_be_under(image)) continue;
      const Point normal = is_axis ? Point{1, 0, 0} : motions[link.face].normal;
      if (first != nullptr && dot(vector_cast<double>(first->normal), normal) > same_direction)
        continue;
      if ((is_axis || shapes[link.face].is_wall) &&
          conditions.has_wall(faces[f].places[k], vector_cast<Real>(normal)))
        continue;
      Foot foot{{}, normal, -point.x, point.x * point.x};
      double thickness = shapes[f].size;
      if (!is_axis) {
        if (!faces_towards(shapes[f], k, shapes[link.face], normal, link.offset)) continue;
        const Motion& other = motions[link.face];
        if (first != nullptr && !rises_from(*first, image, other, shapes[link.face].size)) continue;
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
      nearest = pair_at(foot, link, foot.depth, thickness);
      nearest.own_weights[k] = 1;
    }
    return least < Bounds::far;
  }
};

}  // namespace rankine::contact
