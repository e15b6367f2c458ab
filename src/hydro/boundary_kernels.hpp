#pragma once

#include "hydro/boundary_layout.hpp"
#include "hydro/cell_geometry.hpp"
#include "mesh/assembly.hpp"
#include "mesh/field.hpp"
#include "mesh/group.hpp"

namespace rankine::boundary {

/// All that the conditions ask of one node.
struct Constraint {
  std::array<Real3, 3> normals;  ///< Of its walls, made orthonormal. The spare ones are zero.
  Real3 push;                    ///< The force of the pressures.
  int driver;                    ///< The condition that sets its velocity, or -1.
  bool works;                    ///< Whether it is on a pressure or a velocity face.
};

struct MeasureFaces {
  int dimension;
  ArrayView<const BoundaryFace> faces;
  FieldView<Node, const Real3> x;
  ArrayView<Real4> areas;

  RANKINE_FUNCTION void operator()(Index f) const {
    const auto& nodes = faces[f].corners;
    const CornerVectors<Real, 4> points{x[nodes[0]], x[nodes[1]], x[nodes[2]], x[nodes[3]]};
    const int corners = corner_count(dimension - 1);
    RANKINE_UNROLL
    for (int k = 0; k < 4; ++k) {
      if (k < corners) areas[f * corners + k] = {corner_area(dimension, points, k), 0};
    }
  }
};

struct FindConstraints {
  GroupView<Node> nodes;
  AssemblyView areas;
  ArrayView<const BoundaryTerm> terms;
  ArrayView<const Real4> values;
  ArrayView<Constraint> constraints;

  RANKINE_FUNCTION void operator()(Index i) const {
    using Type = BoundaryCondition::Type;
    Constraint found{{}, {}, -1, false};
    int walls = 0;
    for (const Index place : areas.places[nodes[i]]) {
      const auto [condition, type, wall] = terms[place];
      walls = greater(walls, wall + 1);
      found.works = found.works || type != Type::wall;
      if (type == Type::velocity) found.driver = greater(found.driver, condition);
      if (type == Type::pressure)
        found.push = madd(-values[condition].scalar, areas.terms[place].vector, found.push);
    }

    // A wall's normal is the sum of its areas, which is where a uniform pressure pushes the node.
    constexpr Real dependent = 1e-3;  // The sine below which a wall adds no new direction.
    auto& normals = found.normals;
    for (int wall = 0; wall < walls && normals[2] == Real3{}; ++wall) {
      Real3 normal{};
      for (const Index place : areas.places[nodes[i]]) {
        if (terms[place].wall == wall) normal += areas.terms[place].vector;
      }
      normal = normalized(normal);
      normal = madd(-dot(normal, normals[0]), normals[0], normal);
      normal = madd(-dot(normal, normals[1]), normals[1], normal);
      if (norm(normal) > dependent) normals = {normalized(normal), normals[0], normals[1]};
    }
    constraints[i] = found;
  }
};

struct ConstrainNodes {
  GroupView<Node> nodes;
  ArrayView<const Constraint> constraints;
  ArrayView<const Real4> values;
  FieldView<Node, const Real> mass;
  FieldView<Node, const Real3> old_velocity;
  FieldView<Node, Real3> new_velocity;
  ArrayView<const double> work;
  ArrayView<double> next_work;
  Real dt;

  RANKINE_FUNCTION void operator()(Index i) const {
    const Node node = nodes[i];
    const Constraint constraint = constraints[i];
    const Real3 old = old_velocity[node];
    const Real3 unconstrained = new_velocity[node];
    Real3 u = unconstrained;
    if (constraint.works) u = madd(dt / mass[node], constraint.push, u);
    if (constraint.driver >= 0) u = values[constraint.driver].vector;
    // A wall does no work if the step's mean velocity lies in it. On a curved wall that is not the
    // same as the new velocity lying in it.
    RANKINE_UNROLL
    for (int n = 0; n < 3; ++n)
      u = madd(-dot(u + old, constraint.normals[n]), constraint.normals[n], u);
    new_velocity[node] = u;
    if (constraint.works) next_work[i] = work[i] + mass[node] / 2 * dot(u - unconstrained, u + old);
  }
};

}  // namespace rankine::boundary
