#include "hydro/setup/regions.hpp"

#include "accel/system/host_loops.hpp"
#include "hydro/setup/selection.hpp"
#include "hydro/state/host_geometry.hpp"

namespace rankine {

HostArray<int> assign_regions(const Mesh& mesh, const Problem& problem) {
  HostArray<int> regions =
      tabulate_on_host("initial::regions", mesh.corners.size(), [](Index) { return -1; });
  for (int r = 0; r < std::ssize(problem.initial); ++r) {
    if (const auto& group = problem.initial[r].group) {
      for (const Cell cell : select_cells(mesh, problem, *group)) regions[cell.index] = r;
    } else {
      for_each_on_host("initial::regions", Blocks(regions.size()),
                       [&](Index c) { regions[c] = r; });
    }
  }
  return regions;
}

// Under gravity, a pressure balances the weight above it only if it is that at the centroid.
Point sampling_point(const Mesh& mesh, const Problem& problem, Cell cell) {
  const CornerPoints points = corner_points(mesh.corners[cell.index], mesh.positions);
  return problem.gravity == Point{} ? cell_centre(mesh.dimension, mesh.corners[cell.index], points)
                                    : centroid(problem.geometry(mesh.dimension), points);
}

Problem without_absent_materials(const Mesh& mesh, Problem problem,
                                 const std::vector<int>& conditions) {
  if (!problem.has_several_materials()) return problem;
  std::vector<double> is_present(problem.materials.size());
  for (const int region : assign_regions(mesh, problem))
    is_present[problem.initial[region].material] = 1;
  for (const int condition : conditions) {
    const auto& outside = problem.boundaries[condition].outside;
    if (outside && outside->material) is_present[*outside->material] = 1;
  }
  mesh.comm.max_each(is_present.data(), static_cast<int>(is_present.size()));
  for (std::size_t m = 0; m < is_present.size(); ++m)
    problem.materials[m].is_present = is_present[m] > 0;
  return problem;
}

}  // namespace rankine
