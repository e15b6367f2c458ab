#include "hydro/setup/faces.hpp"

#include <fmt/format.h>

#include "comm/together.hpp"
#include "hydro/setup/selection.hpp"
#include "hydro/state/host/describe.hpp"
#include "hydro/state/host_geometry.hpp"
#include "mesh/named_groups.hpp"

namespace rankine {
namespace {

/// Throws if the group has inner faces. The material would pass through them, whatever their
/// condition.
void refuse_inner_faces(const Mesh& mesh, const GroupName& group) {
  together(mesh.comm, [&] {
    for (const Label label : mesh.periodic.face_labels) {
      if (std::ranges::count(mesh.labels.faces[label], group.name) == 0) continue;
      throw bad_input(fmt::format("{}: the group '{}' has periodic faces, which take no condition",
                                  group.origin, group.name));
    }
    for (const auto& [label, centre] : mesh.labelled_inner_faces) {
      if (std::ranges::count(mesh.labels.faces[label], group.name) == 0) continue;
      throw bad_input(fmt::format(
          "{}: the group '{}' has an inner face at {}, and only outer faces take a condition. Take "
          "it out of the group; or, for a thin wall, give each side its own nodes, as Gmsh's Crack "
          "plugin does",
          group.origin, group.name, describe(centre)));
    }
  });
}

/// Whether the group's faces have all collapsed into the pole of a polar mesh. They then need no
/// condition, but may have one. No other 2D mesh keeps its triangles.
bool has_collapsed(const Mesh& mesh, const GroupName& group) {
  if (mesh.dimension != 2 || !group_names<Face>(mesh).contains(group.name) ||
      mesh.comm.any(!named_items<Face>(mesh, group.name).empty()))
    return false;
  return mesh.comm.any(std::ranges::any_of(
      mesh.corners, [](const Corners& corners) { return vertices_of(2, corners).size() == 3; }));
}

bool is_on_axis(const Mesh& mesh, Face face) {
  const double tolerance = axis_tolerance * mesh.centre(mesh.outer_faces[face.index].cell).x;
  return std::ranges::max(face_points(mesh, face), {}, &Point::x).x <= tolerance;
}

}  // namespace

FaceNodes face_nodes(const Mesh& mesh, Face face) {
  const auto [cell, side] = mesh.outer_faces[face.index];
  FaceNodes nodes{};
  for (int k = 0; k < 4; ++k)
    nodes[k] = mesh.corners[cell.index][side_corners(mesh.dimension, side)[k]];
  return nodes;
}

FacePoints face_points(const Mesh& mesh, Face face) {
  const FaceNodes nodes = face_nodes(mesh, face);
  return {mesh.centre(nodes[0]), mesh.centre(nodes[1]), mesh.centre(nodes[2]),
          mesh.centre(nodes[3])};
}

double depth_behind(const Mesh& mesh, Face face) {
  const Corners& corners = mesh.corners[mesh.outer_faces[face.index].cell.index];
  return cell_volume(mesh.dimension, corner_points(corners, mesh.positions)) /
         norm(face_area(mesh.dimension, face_points(mesh, face)));
}

std::vector<int> assign_conditions(const Mesh& mesh, const Problem& problem) {
  std::vector<int> conditions(mesh.outer_faces.size(), -1);
  for (int c = 0; c < std::ssize(problem.boundaries); ++c) {
    for (Index f = 0; problem.boundaries[c].groups.empty() && f < mesh.faces().size(); ++f) {
      if (!problem.boundaries[c].is_axis || is_on_axis(mesh, {f})) conditions[f] = c;
    }
    for (const GroupName& group : problem.boundaries[c].groups) {
      refuse_inner_faces(mesh, group);
      if (has_collapsed(mesh, group)) continue;
      for (const Face face : select_faces(mesh, problem, group)) conditions[face.index] = c;
    }
  }
  together(mesh.comm, [&] {
    const auto bare = std::ranges::find(conditions, -1);
    if (bare == conditions.end()) return;
    const Face face{static_cast<Index>(bare - conditions.begin())};
    throw bad_input(fmt::format(
        "{}: the outer face at {} has no condition; an entry with no group covers every face",
        problem.boundaries_origin, describe(mesh.centre(face))));
  });
  return conditions;
}

}  // namespace rankine
