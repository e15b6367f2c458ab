#include "hydro/boundary/host/separation.hpp"

#include <fmt/format.h>

#include <set>

#include "hydro/setup/regions.hpp"

namespace rankine {
namespace {

/// A solid that moves along a wall heads into it by less than this share of its speed, through
/// round-off or because the face is a chord.
constexpr double grazing = 1e-3;
/// A node is in a wall's plane if it is within this share of a face's size, which allows for the
/// round-off in a far node's height.
constexpr double plane_tolerance = 1e-6;

bool strikes(const Mesh& mesh, const BoundaryFace& face, const InitialRegion& region) {
  if (!region.velocity) return false;
  const FacePoints points = face_points(mesh, face.face);
  const Point u = region.velocity(face_centre(mesh.dimension, points));
  // On a plane of symmetry the whole velocity may be round-off, but not in the cell behind it.
  const double speed = greater(norm(u), norm(region.velocity(mesh.centre(face.cell))));
  return dot(u, normalized(face_area(mesh.dimension, points))) > grazing * speed;
}

std::string note_on(int condition, GlobalId letting_go, GlobalId holding) {
  const auto on = [](GlobalId faces) {
    return fmt::format("on {} {}", faces, faces == 1 ? "face" : "faces");
  };
  return fmt::format("boundaries[{}] {}", condition,
                     holding == 0      ? "lets the solid go " + on(letting_go)
                     : letting_go == 0 ? "holds the solid " + on(holding)
                                       : fmt::format("lets the solid go {}, and holds it {}",
                                                     on(letting_go), on(holding)));
}

bool is_floor(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout,
              const Floor& plane) {
  const auto spoils = [&](const BoundaryFace& face) {
    const FacePoints points = face_points(mesh, face.face);
    const auto type = problem.boundaries[layout.conditions[face.face.index]].type;
    return (type != BoundaryCondition::Type::wall && plane.has(points)) ||
           std::ranges::any_of(
               points, [&](const Point& p) { return plane.height_of(p) < -plane.tolerance; });
  };
  return !mesh.comm.any(std::ranges::any_of(layout.faces, spoils));
}

}  // namespace

Separation::Separation(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout,
                       const std::vector<GlobalId>& face_walls) {
  if (!problem.has_strength()) return;
  const HostArray<int> regions = assign_regions(mesh, problem);
  const auto region_of = [&](Index f) -> const InitialRegion& {
    return problem.initial[regions[layout.faces[f].cell.index]];
  };
  const auto condition_of = [&](Index f) { return layout.conditions[layout.faces[f].face.index]; };

  std::vector<Index> solid_faces;
  std::set<GlobalId> struck;
  for (Index f = 0; f < std::ssize(layout.faces); ++f) {
    const BoundaryCondition& condition = problem.boundaries[condition_of(f)];
    if (condition.type != BoundaryCondition::Type::wall || condition.is_axis ||
        problem.materials[region_of(f).material].strength.shear_modulus == 0)
      continue;
    solid_faces.push_back(f);
    if (strikes(mesh, layout.faces[f], region_of(f))) struck.insert(face_walls[f]);
  }
  for (const GlobalId wall : mesh.comm.all_gather(std::vector(struck.begin(), struck.end())))
    struck.insert(wall);

  const std::size_t corners = corner_count(mesh.dimension - 1);
  at_terms_.resize(layout.faces.size() * corners);
  std::vector<std::array<GlobalId, 2>> counts(problem.boundaries.size());
  const GlobalId first_face = mesh.comm.sum_before(std::ssize(layout.faces));
  for (const Index f : solid_faces) {
    const bool separates =
        problem.boundaries[condition_of(f)].separates.value_or(struck.contains(face_walls[f]));
    std::fill_n(&at_terms_[f * corners], corners, separates);
    ++counts[condition_of(f)][separates ? 0 : 1];
    // A flat wall's label is the number of its first term.
    if (!separates || face_walls[f] != (first_face + f) * static_cast<GlobalId>(corners)) continue;
    const FacePoints points = face_points(mesh, layout.faces[f].face);
    floors.push_back({points[0], normalized(face_area(mesh.dimension, points)),
                      plane_tolerance * longest_edge(points)});
  }
  floors = mesh.comm.all_gather(floors);
  std::erase_if(floors,
                [&](const Floor& plane) { return !is_floor(mesh, problem, layout, plane); });
  layout.plan.exchange(mesh.comm, at_terms_);

  for (int c = 0; c < std::ssize(counts); ++c) {
    const GlobalId letting_go = mesh.comm.sum(counts[c][0]);
    const GlobalId holding = mesh.comm.sum(counts[c][1]);
    if (letting_go + holding > 0) notes.push_back(note_on(c, letting_go, holding));
  }
}

bool Separation::lets_go(const BoundaryLayout& layout, Node node, int wall) const {
  return !at_terms_.empty() && !is_driven(layout, node) &&
         std::ranges::none_of(layout.plan.node_terms[node.index], [&](Index t) {
           return layout.terms[t].wall == wall && at_terms_[t] == 0;
         });
}

bool Separation::is_driven(const BoundaryLayout& layout, Node node) {
  return std::ranges::any_of(layout.plan.node_terms[node.index], [&](Index t) {
    return layout.terms[t].type == BoundaryCondition::Type::velocity;
  });
}

}  // namespace rankine
