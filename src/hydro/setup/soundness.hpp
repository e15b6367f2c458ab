#pragma once

#include <string>
#include <vector>

#include "hydro/problem.hpp"
#include "hydro/state/worst_cell.hpp"
#include "mesh/mesh.hpp"

namespace rankine {

/// Throws if parts of the mesh overlap, or touch without being joined. Faces may touch if a
/// boundary condition names their group. Returns lines for the log about such faces and about
/// separate bodies. The cells must have positive volumes. Collective.
std::vector<std::string> check_soundness(const Mesh& mesh, const Problem& problem);

/// Throws if contact has found such a corner. Neither side would hold its shape, so it would stir
/// up even fluids at rest.
void refuse_corner_of_fluids(const WorstCell& corner, const Problem& problem);

}  // namespace rankine
