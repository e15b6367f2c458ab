// The extra kernels for nodes that slide along a curved wall. docs/scheme.md gives the reasons.
#pragma once

#include "hydro/boundary/kernels.hpp"

namespace rankine::boundary {

struct CopyCornerPositions {
  int corners;  ///< The number of corners of a face.
  ArrayView<const BoundaryFace> faces;
  FieldView<Node, const Real3> position;
  ArrayView<Real4> terms;

  RANKINE_FUNCTION void operator()(Index t) const {
    terms[t] = {position[faces[t / corners].corners[t % corners]], 0};
  }
};

/// Applies the wall's reaction along the normals of the current faces. It then tilts the normals of
/// the constraint, so that the node ends the step on the wall as it was drawn.
struct FollowCurvedWalls {
  /// A node that stays within this many cell sizes of its initial position needs no correction.
  static constexpr Real negligible_motion = 0.02;

  StepView step;
  ArrayView<const NodeWalls> drawn;
  CurvedWalls curved;
  AssemblyView pushes;  ///< Under gravity, those of FindHydrostaticPushes.
  ArrayView<const Term> terms;
  ArrayView<std::array<Index, 3>> last_facets;
  ArrayView<Constraint> constraints;
  ArrayView<Real3> reactions;  ///< Each reaction, as the velocity that it removes.

  RANKINE_FUNCTION void operator()(Member<Node> member) const {
    const auto [i, node] = member;
    const NodeWalls& here = drawn[i];
    Constraint& constraint = constraints[i];
    reactions[i] = {};
    if (!here.is_held_on_curve()) return;

    const Real3 old = step.old_velocity[node];
    if (pushes.terms.size() > 0 && constraint.driver < 0) cancel_pushes(i, node);
    const Real3 gain = step.driven(i, node, constraint) - old;
    const Real3 reaction =
        constraint.driver >= 0 ? Real3{} : gain - along_walls(gain, constraint.normals);
    const Real3 midstep = step.shared_position(node);
    const Real3 start = midstep - step.dt / 2 * old;
    const Real3 free_step = step.dt * (old + Real(0.5) * (gain - reaction));
    if (norm(start - here.drawn_position) + norm(free_step) < negligible_motion * here.cell_size)
      return;

    reactions[i] += reaction;
    step.new_velocity[node] -= reaction;
    constraint.normals =
        orthonormal(tilted_normals(here, start, midstep, free_step, last_facets[i]));
  }

  RANKINE_FUNCTION void cancel_pushes(Index i, Node node) const {
    Real3 push{};
    for (const Index t : pushes.node_terms[node]) {
      if (terms[t].wall >= 0) push += pushes.terms[t].vector;
    }
    reactions[i] = along_walls(step.dt / step.mass[node] * push, constraints[i].normals);
    step.new_velocity[node] -= reactions[i];
  }

  RANKINE_FUNCTION Normals tilted_normals(const NodeWalls& here, const Real3& start,
                                          const Real3& midstep, const Real3& free_step,
                                          std::array<Index, 3>& facets) const {
    const Point shift = curved.unit_cell.shift_into(vector_cast<double>(start));
    Normals normals{};
    RANKINE_KEEP_ROLLED
    for (int w = 0; w < here.count; ++w) {
      const NodeWall& wall = here.walls[w];
      if (wall.separates) continue;
      normals[w] = wall.normal;
      if (wall.tree < 0) continue;
      facets[w] = curved.nearest_facet(wall.tree, vector_cast<double>(start + free_step) + shift,
                                       facets[w]);
      normals[w] = vector_cast<Real>(curved.facets[facets[w]].normal);
    }
    const Point slide = vector_cast<double>(along_walls(free_step, orthonormal(normals)));
    RANKINE_KEEP_ROLLED
    for (int w = 0; w < here.count; ++w) {
      if (!here.holds(w) || here.walls[w].tree < 0 || !(norm(slide) > 0)) continue;
      normals[w] = vector_cast<Real>(
          tilted_normal(curved.facets[facets[w]], vector_cast<double>(start) + shift,
                        vector_cast<double>(midstep) + shift, slide, here.cell_size));
    }
    return normals;
  }
};

/// Shares the kinetic energy that a reaction removed among the node's wall faces, in proportion to
/// their cells' internal energies. A node that has met a floor has only other faces.
struct ShareReactionWork {
  StepView step;
  AssemblyView areas;
  ArrayView<const Term> terms;
  ArrayView<const Real3> reactions;
  ArrayView<Real> heats;  ///< The energy given to each face corner.

  RANKINE_FUNCTION void operator()(Member<Node> member) const {
    const auto [i, node] = member;
    const Real heat =
        step.mass[node] / 2 * dot(reactions[i], step.old_velocity[node] + step.new_velocity[node]);
    if (step.impulses.size() > 0) step.impulses[i] += step.mass[node] * reactions[i];
    bool has_wall = false;
    for (const Index t : areas.node_terms[node]) has_wall = has_wall || terms[t].wall >= 0;
    const auto weight = [&](Index t) {
      return has_wall && terms[t].wall < 0 ? 0 : areas.terms[t].scalar;
    };
    Real total = 0;
    for (const Index t : areas.node_terms[node]) total += weight(t);
    for (const Index t : areas.node_terms[node]) heats[t] = weight(t) / total * heat;
  }
};

}  // namespace rankine::boundary
