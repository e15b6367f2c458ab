#pragma once

#include "io/gmsh/contents.hpp"

namespace rankine {

/// Marks the sides of cells that the file's links join, and sets the slab's translations. The two
/// nodes of each pair are put exactly a translation apart. Throws if the file has no link between
/// faces, or one that is not a translation. Collective.
void mark_periodic_sides(const Communicator& comm, const GmshContents& contents, Slab& slab);

}  // namespace rankine
