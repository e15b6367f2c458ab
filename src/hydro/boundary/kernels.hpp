#pragma once

#include "hydro/boundary/host/walls.hpp"
#include "hydro/physics/ring.hpp"
#include "mesh/assembly.hpp"
#include "mesh/field.hpp"
#include "mesh/group.hpp"

namespace rankine::boundary {

/// What a kernel needs of a BoundaryTerm.
struct Term {
  int condition;
  BoundaryCondition::Type type;
  bool varies;
  int wall;

  /// The force of the material on a face's corner, where that is prescribed. `measured` is from
  /// MeasureFaces.
  RANKINE_FUNCTION Real3 push(const Real4& measured, const ArrayView<const Real4>& values) const {
    using Type = BoundaryCondition::Type;
    if (type == Type::open || (type == Type::pressure && varies)) return measured.vector;
    return type == Type::pressure ? values[condition].scalar * measured.vector : Real3{};
  }
};

/// The normals of up to three walls. Unused entries are zero.
using Normals = std::array<Real3, 3>;

/// The combined effect of the boundary conditions on one node.
struct Constraint {
  Normals normals;       ///< The normals of the walls that hold it, made orthonormal.
  Real3 pressure_force;  ///< The force of the prescribed pressures.
  int driver;            ///< The index of the value that sets its velocity, or -1.
  bool does_work;        ///< Whether it is on a pressure or a velocity face, which can do work.
};

/// The part of a vector that lies in all of the walls with these orthonormal normals.
RANKINE_FUNCTION Real3 along_walls(Real3 vector, const Normals& normals) {
  RANKINE_UNROLL
  for (int n = 0; n < 3; ++n) vector -= dot(vector, normals[n]) * normals[n];
  return vector;
}

RANKINE_FUNCTION Real3x3 projection(const Normals& normals) {
  return {along_walls({1, 0, 0}, normals), along_walls({0, 1, 0}, normals),
          along_walls({0, 0, 1}, normals)};
}

RANKINE_FUNCTION Normals orthonormal(const Normals& normals) {
  Normals basis{};
  RANKINE_UNROLL
  for (int n = 0; n < 3; ++n) {
    const Real3 rest = along_walls(normals[n], basis);
    if (norm(rest) > dependent_wall / 2) basis[n] = normalized(rest);
  }
  return basis;
}

/// Stores two values for each face corner: its area vector, and its cell's internal energy. The
/// energy is kept above zero, since ShareReactionWork uses it as a weight. A corner that has a load
/// of its own gets the force of that load in place of its area.
struct MeasureFaces {
  Geometry geometry;
  ArrayView<const BoundaryFace> faces;
  FieldView<Node, const Real3> x;
  FieldView<Cell, const Real> mass, energy;
  ArrayView<const Real4> corner_loads;
  ArrayView<Real4> areas;

  RANKINE_FUNCTION void operator()(Index f) const {
    const auto& nodes = faces[f].corners;
    const CornerVectors<Real, 4> points{x[nodes[0]], x[nodes[1]], x[nodes[2]], x[nodes[3]]};
    const int dimension = geometry == Geometry::spatial ? 3 : 2;
    const int corners = corner_count(dimension - 1);
    const Cell cell = faces[f].cell;
    const Real internal_energy =
        greater(mass[cell] * energy[cell], std::numeric_limits<Real>::min());
    RANKINE_UNROLL
    for (int k = 0; k < 4; ++k) {
      if (k >= corners) continue;
      Real3 area = corner_area(dimension, points, k);
      if (geometry == Geometry::axisymmetric) area = revolved(points[k].x, points[k ^ 1].x) * area;
      if (faces[f].has_corner_loads) {
        const Real4& load = corner_loads[f * corners + k];
        area = load.scalar * area - norm(area) * load.vector;
      }
      areas[f * corners + k] = {area, internal_energy};
    }
  }
};

struct FindConstraints {
  GroupView<Node> nodes;
  AssemblyView areas;
  ArrayView<const Term> terms;
  ArrayView<const NodeWalls> drawn;
  ArrayView<const Real4> values;
  ArrayView<Constraint> constraints;

  RANKINE_FUNCTION void operator()(Member<Node> member) const {
    const auto [i, node] = member;
    using Type = BoundaryCondition::Type;
    Constraint found{{}, {}, -1, false};
    int last_velocity = -1;
    for (const Index term_index : areas.node_terms[node]) {
      const Term term = terms[term_index];
      found.does_work = found.does_work || (term.type != Type::wall && term.type != Type::free);
      if (term.type == Type::velocity && term.condition > last_velocity) {
        last_velocity = term.condition;
        // Where a velocity varies in space, the values end with one for each node.
        found.driver = term.varies ? values.size() - nodes.size() + i : term.condition;
      }
      found.pressure_force -= term.push(areas.terms[term_index], values);
    }
    Normals normals{};
    RANKINE_UNROLL
    for (int w = 0; w < 3; ++w) {
      if (drawn[i].holds(w)) normals[w] = normal_of(node, drawn[i].walls[w]);
    }
    found.normals = orthonormal(normals);
    constraints[i] = found;
  }

  /// The wall's normal at the node. On a curved wall it is the direction of the sum of the corner
  /// areas, which is the direction in which a uniform pressure pushes the node.
  RANKINE_FUNCTION Real3 normal_of(Node node, const NodeWall& wall) const {
    if (wall.tree < 0) return wall.normal;
    Real3 sum{};
    for (const Index term_index : areas.node_terms[node]) {
      if (wall.has(terms[term_index].wall)) sum += areas.terms[term_index].vector;
    }
    return normalized(sum);
  }
};

/// The values of one step that the constraint kernels read and write.
struct StepView {
  ArrayView<const Real4> values;
  ArrayView<const NodeDrive> drives;
  FieldView<Node, const Real> mass;
  FieldView<Node, const Real3> midstep_position;
  FieldView<Node, const Real3> old_velocity;
  FieldView<Node, Real3> new_velocity;
  Real dt;
  double pace;  ///< The step's length over that of a usual one. See push.hpp.
  /// If it is not empty, this gets the impulse of the material on the boundary at each node.
  ArrayView<Real3> impulses;
  /// On a periodic mesh whose walls have reactions, the position of each term at midstep.
  AssemblyView term_positions;

  /// The node's position at midstep. All of its images take that of their first term, since their
  /// own differ by round-off and their velocities must not.
  RANKINE_FUNCTION Real3 shared_position(Node node) const {
    return term_positions.terms.size() > 0
               ? term_positions.terms[term_positions.node_terms[node][0]].vector
               : midstep_position[node];
  }

  /// The new velocity of the boundary's node i under the pressure and velocity conditions, before
  /// the walls constrain it.
  RANKINE_FUNCTION Real3 driven(Index i, Node node, const Constraint& constraint) const {
    if (constraint.driver < 0)
      return madd(dt / mass[node], constraint.pressure_force, new_velocity[node]);
    const auto [normal, share] = drives[i];
    const Real3 u = share * values[constraint.driver].vector;
    // A slanting wall turns the node aside, so it goes faster in order to keep up with its faces.
    // It does not once the wall is 60° from their normal, where it would have to double its speed.
    const Real3 way = along_walls(normal, constraint.normals);
    if (!(dot(way, way) > Real(0.25))) return u;
    return madd(dot(normal, u - along_walls(u, constraint.normals)) / dot(way, way), way, u);
  }

  /// The same, after the walls that hold it have done so.
  RANKINE_FUNCTION Real3 constrained(Index i, Node node, const Constraint& constraint) const {
    Real3 u = constraint.does_work ? driven(i, node, constraint) : new_velocity[node];
    // A wall does no work if the step's mean velocity lies in it. On a curved wall that is not the
    // same as the new velocity lying in it.
    RANKINE_UNROLL
    for (int n = 0; n < 3; ++n)
      u -= dot(u + old_velocity[node], constraint.normals[n]) * constraint.normals[n];
    return u;
  }
};

struct ConstrainNodes {
  StepView step;
  ArrayView<const Constraint> constraints;
  ArrayView<const double> work;
  ArrayView<double> next_work;

  RANKINE_FUNCTION void operator()(Member<Node> member) const {
    const auto [i, node] = member;
    const Constraint constraint = constraints[i];
    const Real3 old = step.old_velocity[node];
    const Real3 unconstrained = step.new_velocity[node];
    const Real3 u = step.constrained(i, node, constraint);
    step.new_velocity[node] = u;
    if (step.impulses.size() > 0) step.impulses[i] = step.mass[node] * (unconstrained - u);
    if (constraint.does_work)
      next_work[i] = work[i] + step.mass[node] / 2 * dot(u - unconstrained, u + old);
  }
};

}  // namespace rankine::boundary
