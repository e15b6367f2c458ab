// What the faces would do in a step, if there were no contact.
#pragma once

#include "hydro/boundary/contact/pairs.hpp"
#include "hydro/boundary/kernels.hpp"

namespace rankine::contact {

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
      motion = {shapes[f].x, {}, {}, shapes[f].normal, shapes[f].first_thickness, 0, {}, 0, {}};
      motion.summarise(dimension);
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
    motion.summarise(dimension);
    motion.thickness = 2 * dot(motion.normal, motion.centre - sum / (1.0 * corners));
    if (!shapes[f].is_fluid || step.dt == 0) return;
    // The pressure accelerates the half of the cell that the face's nodes carry.
    Real3 gain{};
    for (int k = 0; k < 4; ++k) gain += motion.velocities[k] - step.old_velocity[face.nodes[k]];
    motion.head =
        dot(vector_cast<double>(gain), motion.normal) / 4 * motion.thickness / (2 * step.dt);
  }
};

}  // namespace rankine::contact
