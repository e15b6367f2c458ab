#pragma once

#include <vector>

#include "hydro/boundary/host/walls.hpp"

namespace rankine {

/// Facets that cover the flat walls of all ranks. A wall that is a whole rectangle takes two
/// facets, however many faces it has. Collective.
std::vector<WallFacet> gather_flat_walls(const Mesh& mesh, const BoundaryLayout& layout,
                                         const DrawnWalls& walls);

}  // namespace rankine
