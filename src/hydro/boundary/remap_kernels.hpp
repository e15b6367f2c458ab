// What the boundary conditions do when a remap moves the mesh.
#pragma once

#include "accel/simd/real2.hpp"
#include "hydro/boundary/kernels.hpp"

namespace rankine::boundary {

/// Makes the remapped velocities obey the conditions again. The kinetic energy that this removes,
/// in the frame of the boundary, becomes heat. The rest is work by the boundary.
struct RestoreVelocities {
  ArrayView<const Constraint> constraints;
  FieldView<Node, const Real> mass;
  ArrayView<const Real3> saved;
  FieldView<Node, Real3> velocity;
  FieldView<Node, Real2> heat;
  ArrayView<double> work;
  ArrayView<Real3> impulses;

  RANKINE_FUNCTION void operator()(Member<Node> member) const {
    const auto [i, node] = member;
    const bool driven = constraints[i].driver >= 0;
    const Real3 allowed = driven ? saved[i] : along_walls(velocity[node], constraints[i].normals);
    const Real3 change = allowed - velocity[node];
    if (impulses.size() > 0) impulses[i] -= mass[node] * change;
    velocity[node] = allowed;
    heat[node].first += dot(change, change) / 2;
    if (driven && work.size() > 0) work[i] += mass[node] * dot(change, allowed);
  }
};

/// A node that has been moved along the tangent of a curved wall is put back as near to it as it
/// was.
struct ReturnToCurvedWalls {
  ArrayView<const NodeWalls> drawn;
  CurvedWalls curved;
  FieldView<Node, const Real3> position;
  FieldView<Node, Real3> target;

  RANKINE_FUNCTION void operator()(Member<Node> member) const {
    const auto [i, node] = member;
    const NodeWalls& here = drawn[i];
    Normals flat{};
    for (int w = 0; w < here.count; ++w)
      flat[w] = here.walls[w].tree < 0 ? here.walls[w].normal : Real3{};
    for (int w = 0; w < here.count; ++w) {
      const Index tree = here.walls[w].tree;
      if (tree < 0 || target[node] == position[node]) continue;
      const Point shift = curved.unit_cell.shift_into(vector_cast<double>(position[node]));
      const Point from = vector_cast<double>(position[node]) + shift;
      const Point to = vector_cast<double>(target[node]) + shift;
      const WallFacet& facet = curved.facets[curved.nearest_facet(tree, to)];
      const double excess =
          facet.penetration(to) - curved.facets[curved.nearest_facet(tree, from)].penetration(from);
      target[node] -= along_walls(vector_cast<Real>(excess * facet.normal), orthonormal(flat));
    }
  }
};

}  // namespace rankine::boundary
