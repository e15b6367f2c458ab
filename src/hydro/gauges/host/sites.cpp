#include "hydro/gauges/host/sites.hpp"

#include <fmt/format.h>

#include "accel/system/host_loops.hpp"
#include "comm/together.hpp"
#include "hydro/diagnosis/describe.hpp"
#include "hydro/setup/host_geometry.hpp"
#include "hydro/setup/selection.hpp"
#include "mesh/exchange/assembly_plan.hpp"

namespace rankine {

std::vector<std::string> gauge_columns(const std::vector<Gauge>& gauges, int dimension) {
  std::vector<std::string> columns;
  for (const Gauge& gauge : gauges) {
    const auto add_vector = [&](const char* stem) {
      for (int axis = 0; axis < dimension; ++axis)
        columns.push_back(fmt::format("{}.{}{}", gauge.name, stem, "xyz"[axis]));
    };
    if (gauge.kind == Gauge::Kind::faces) {
      add_vector("force_");
      add_vector("impulse_");
      continue;
    }
    for (const char* const name : {".pressure", ".density", ".specific_energy"})
      columns.push_back(gauge.name + name);
    add_vector("velocity_");
    if (gauge.kind == Gauge::Kind::following) add_vector("");
  }
  return columns;
}

void check_gauges(const Mesh& mesh, const Problem& problem) {
  for (const Gauge& gauge : problem.gauges) {
    if (gauge.kind == Gauge::Kind::faces) {
      select_faces(mesh, problem, gauge.faces);
    } else {
      locate_gauge(mesh, gauge);
    }
  }
}

GaugeSite locate_gauge(const Mesh& mesh, const Gauge& gauge) {
  const HostArray<Cell> cells = cells_holding(mesh, gauge.point);
  std::vector<Point> inside;
  if (!cells.empty()) {
    // The weights are unequal, so that the point leaves every plane of symmetry too.
    constexpr double share = sizeof(Real) == sizeof(double) ? 1e-8 : 1e-4;
    const CornerPoints corners = corner_points(mesh.corners[cells[0].index], mesh.positions);
    inside.push_back(gauge.point);
    for (int k = 0; k < corner_count(mesh.dimension); ++k)
      inside[0] += share * std::sqrt(k + 2.0) * (corners[k] - gauge.point);
  }
  const bool is_first = mesh.comm.sum_before(std::ssize(inside)) == 0 && !cells.empty();
  inside = mesh.comm.all_gather(inside);
  if (inside.empty())
    throw SharedError(bad_input(
        fmt::format("{}: the point {} is outside the mesh", gauge.origin, describe(gauge.point))));
  return {is_first ? cells[0].index : -1, inside[0]};
}

HostArray<Index> cells_across(const Mesh& mesh, const Problem& problem,
                              const std::vector<int>& conditions) {
  const std::span corners(mesh.corners.empty() ? nullptr : mesh.corners.front().data(),
                          mesh.corners.size() * max_corners);
  const Lists<Index> node_corners = group_by_node(corners, mesh.nodes().size());
  auto across =
      tabulate_on_host("gauges::neighbours", mesh.corners.size() * max_sides, [&](Index i) {
        if (i % max_sides >= side_count(mesh.dimension)) return nothing_beyond;
        const Index side = side_across(mesh.dimension, mesh.corners, node_corners,
                                       {{i / max_sides}, i % max_sides});
        return side >= 0 ? side / max_sides : side == collapsed_side ? wall_beyond : nothing_beyond;
      });
  for (std::size_t f = 0; f < conditions.size(); ++f) {
    const auto [cell, side] = mesh.outer_faces[f];
    const bool is_wall = problem.boundaries[conditions[f]].type == BoundaryCondition::Type::wall;
    across[cell.index * max_sides + side] = is_wall ? wall_beyond
                                            : problem.motion == MeshMotion::eulerian
                                                ? opening_beyond
                                                : nothing_beyond;
  }
  return across;
}

}  // namespace rankine
