// What the deck's initial regions give to each cell. It follows from the initial mesh, so a restart
// can ask for it too.
#pragma once

#include "hydro/problem.hpp"
#include "mesh/mesh.hpp"

namespace rankine {

/// For each cell, the index of the last entry of `problem.initial` that covers it, or -1.
/// Collective.
HostArray<int> assign_regions(const Mesh& mesh, const Problem& problem);

/// The point at which a cell takes its region's formulas.
Point sampling_point(const Mesh& mesh, const Problem& problem, Cell cell);

/// The problem, with only those materials present that a cell starts with or a face lets in.
/// `conditions` has each outer face's. Collective.
Problem without_absent_materials(const Mesh& mesh, Problem problem,
                                 const std::vector<int>& conditions);

}  // namespace rankine
