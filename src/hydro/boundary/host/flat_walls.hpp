#pragma once

#include <vector>

#include "hydro/boundary/host/walls.hpp"

namespace rankine {

/// Facets that cover the flat walls of all ranks. A wall that is a whole rectangle takes two
/// facets, however many faces it has. Collective.
std::vector<WallFacet> gather_flat_walls(const Mesh& mesh, const BoundaryLayout& layout,
                                         const DrawnWalls& walls);

/// Facets along the axis of symmetry, which no node may cross even if the mesh does not reach it.
/// Collective.
std::vector<WallFacet> axis_facets(const Mesh& mesh);

}  // namespace rankine
