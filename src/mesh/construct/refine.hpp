#pragma once

#include "mesh/construct/bulges.hpp"
#include "mesh/slab.hpp"

namespace rankine {

/// Splits every cell at the centres of its edges, of its faces and of itself. The mesh stays
/// conforming and keeps its groups. Each vertex of a cell yields one child, a quadrilateral or a
/// hexahedron, except that the apex of a pyramid yields eight pyramids.
///
/// The new nodes follow the bulges of their edges, as far as that crushes no cell. With no bulges,
/// the mesh keeps its volume. Collective.
Slab refine(const Communicator& comm, const Slab& slab, Bulges bulges = {});

/// How many cells have each number of vertices, over all ranks. Collective.
std::array<GlobalId, max_corners + 1> count_shapes(const Communicator& comm, const Slab& slab);

/// How many cells `refine` makes of a cell with a given number of vertices, and how many are
/// pyramids.
struct Children {
  int cells;
  int pyramids;
};
constexpr Children children_of(int vertices) {
  return vertices == 5 ? Children{12, 8} : Children{vertices, 0};
}

}  // namespace rankine
