// Finds the mesh items that a problem's group names refer to. Every function is collective.
#pragma once

#include <vector>

#include "hydro/problem.hpp"
#include "mesh/mesh.hpp"

namespace rankine {

/// The members of a group that the problem or the mesh defines. Throws if there is no group of that
/// name, or if it is empty on every rank.
std::vector<Cell> select_cells(const Mesh& mesh, const Problem& problem, const GroupName& group);
std::vector<Face> select_faces(const Mesh& mesh, const Problem& problem, const GroupName& group);
std::vector<Node> select_nodes(const Mesh& mesh, const Problem& problem, const GroupName& group);

/// Throws if one of the problem's groups is empty, or has the same name as a group of the mesh.
void check_groups(const Mesh& mesh, const Problem& problem);

}  // namespace rankine
