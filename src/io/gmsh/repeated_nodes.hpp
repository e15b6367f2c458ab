#pragma once

#include "mesh/corners.hpp"

namespace rankine {

/// Some programs write a triangle as a quadrilateral, and a wedge, a pyramid or a tetrahedron as a
/// hexahedron, with nodes repeated. This gives the vertices of the true shape in its usual order.
/// If there is no such shape, it returns the vertices as they were, repeats and all.
ShortList<GlobalId> true_shape(int dimension, const ShortList<GlobalId>& vertices);

}  // namespace rankine
