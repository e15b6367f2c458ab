#pragma once

#include <istream>
#include <string>
#include <vector>

#include "mesh/slab.hpp"

namespace rankine {

/// Every rank reads the whole file and keeps its own part. Cells with negative volumes are
/// reoriented, and a planar mesh is moved to z = 0. A line is appended to `notes` for each kind of
/// change. If `periodic` is true, the sides that the file links are to be joined. Collective.
Slab gmsh_slab(const Communicator& comm, std::istream& stream, const std::string& name,
               std::vector<std::string>& notes, bool periodic = false);

}  // namespace rankine
