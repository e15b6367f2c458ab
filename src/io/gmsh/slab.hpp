#pragma once

#include <istream>
#include <string>
#include <vector>

#include "mesh/slab.hpp"

namespace rankine {

/// Every rank streams the whole file and keeps its share. Cells are turned right side out, and a
/// planar mesh is moved to z = 0; `notes` gains a line for each such change. Collective.
Slab gmsh_slab(const Communicator& comm, std::istream& stream, const std::string& name,
               std::vector<std::string>& notes);

}  // namespace rankine
