#pragma once

#include <vector>

#include "hydro/boundary/curved_wall.hpp"
#include "hydro/setup/faces.hpp"

namespace rankine {

/// The facets of a wall's face, given the wall's normal at each corner. A flat wall may give zeros.
std::vector<WallFacet> facets_of(int dimension, const FacePoints& face, const FacePoints& normals,
                                 double tolerance);

/// Appends those periodic images of the facets from `first` on that are in or beside the unit cell.
void append_facet_images(const Periodicity& periodic, const UnitCell& unit_cell, Index first,
                         std::vector<WallFacet>& facets);

/// Appends a search tree over the facets from `first` to the last.
void append_facet_tree(const std::vector<WallFacet>& facets, Index first,
                       std::vector<TreeNode>& trees);

}  // namespace rankine
