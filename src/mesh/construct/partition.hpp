#pragma once

#include "mesh/slab.hpp"

namespace rankine {

/// Puts all cells in one order that depends on the mesh alone, along a Hilbert curve, and moves to
/// each rank a stretch of that order which starts at a multiple of `patch_cells`. Returns the
/// indices of the slab's cells in that order. Collective.
HostArray<Index> partition(const Communicator& comm, Slab& slab, int patch_cells);

}  // namespace rankine
