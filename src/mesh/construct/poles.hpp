// A polar mesh that reaches its origin has a pole there: a fan of quadrilaterals, each with one
// side collapsed. These functions are for 2D meshes, and are collective.
#pragma once

#include "mesh/slab.hpp"

namespace rankine {

/// Merges the two ends of each side that has no length, since separate nodes would drift apart
/// and invert their cell. Returns the number of such sides on all ranks.
GlobalId merge_collapsed_sides(const Communicator& comm, Slab& slab);

/// Whether the mesh has quadrilaterals, and its triangles are all the cells at one node.
bool has_only_a_fan_of_triangles(const Communicator& comm, const Slab& slab);

}  // namespace rankine
