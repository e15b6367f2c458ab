// Of the nodes' pairs, those are used that would otherwise enter their faces. Edges get pairs too.
#pragma once

#include "hydro/boundary/contact/node_pairing.hpp"
#include "hydro/boundary/push.hpp"

namespace rankine::contact {

struct ChoosePairs : Pairing {
  FieldView<Face, Approach> approaches;

  RANKINE_FUNCTION void operator()(Face f) const {
    Pairs& own = pairs[f];
    own.used = 0;
    approaches[f] = {};
    for (int k = 0; k < 4; ++k) {
      int fluid_sides = 0;
      for (int slot = Pairs::first_slot(k); slot < own.end_slot(k); ++slot) {
        const Pair& pair = own.slots[slot];
        if (pair.is_past_ridge && pair.covered == 0) continue;
        note_approach(f, -parting_speed(f, pair), pair.thickness);
        if (is_under_chord(f, k, pair.face))
          approaches[f].chord = greater(pair.depth / pair.thickness, approaches[f].chord);
        else if (pair.depth >= 0 || !has_slack(f, pair.face))
          use_if_entering(f, slot);
        if (pair.covered > 0 && is_fluid(pair.face)) ++fluid_sides;
      }
      if (fluid_sides > 1) approaches[f].is_cornered = true;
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
        if (!is_behind || pairs[f].found[k] == Pairs::per_corner) continue;
        const Foot foot = find_foot(3, other, point - shift);
        const bool is_within = foot.squared_distance < Bounds::far && foot.depth > least &&
                               foot.depth < deepest_pair * other.thickness;
        if (!is_within) continue;
        deepest[k] = foot.depth - slack * thickness;
        Pair& found = pairs[f].slots[Pairs::edge_slot(k)];
        found = pair_at(f, foot, link, deepest[k], other.thickness);
        found.own_weights[k] = static_cast<Real>(1 - share);
        found.own_weights[(k + 1) % 4] = static_cast<Real>(share);
      }
    }
    RANKINE_UNROLL
    for (int k = 0; k < 4; ++k) {
      if (deepest[k] > 0) use_if_entering(f, Pairs::edge_slot(k));
    }
  }

  /// Whether corner k is on a surface that curves so gently that a slow fluid's face is a chord of
  /// it, as of a curved wall. The node then leaves the face alone. If it lifted that, a share of
  /// the pressure would act along the surface, and that would stop the slip.
  RANKINE_FUNCTION bool is_under_chord(Face f, int k, Face other) const {
    if (!has_slack(f, other)) return false;
    const Shape& own = shapes[f];
    const double curvature = 2 * norm(own.node_normals[k] - own.normal) / own.size;
    const Motion& fluid = motions[other];
    const Real3 slip =
        cross(fluid.mean_velocity - motions[f].velocities[k], vector_cast<Real>(fluid.normal));
    return dot(own.node_normals[k], own.normal) > smooth_surface &&
           curvature * shapes[other].size < longest_chord && dot(slip, slip) < fluid.head;
  }
};

}  // namespace rankine::contact
