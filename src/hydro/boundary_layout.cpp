#include "hydro/boundary_layout.hpp"

#include <fmt/format.h>

#include <numbers>

#include "accel/reducers.hpp"
#include "comm/together.hpp"
#include "hydro/cell_geometry.hpp"
#include "hydro/host_geometry.hpp"
#include "hydro/selection.hpp"
#include "hydro/wording.hpp"

namespace rankine {
namespace {

using Type = BoundaryCondition::Type;

std::vector<int> assign_conditions(const Mesh& mesh, const Problem& problem) {
  std::vector<int> conditions(mesh.outer_faces.size(), -1);
  for (int c = 0; c < std::ssize(problem.boundaries); ++c) {
    if (problem.boundaries[c].groups.empty()) std::ranges::fill(conditions, c);
    for (const GroupName& group : problem.boundaries[c].groups) {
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

std::vector<BoundaryFace> list_faces(const Mesh& mesh, const Problem& problem,
                                     const std::vector<int>& conditions) {
  std::vector<BoundaryFace> faces;
  for (std::size_t f = 0; f < conditions.size(); ++f) {
    if (problem.boundaries[conditions[f]].type == Type::free) continue;
    const auto [cell, side] = mesh.outer_faces[f];
    BoundaryFace& face = faces.emplace_back(BoundaryFace{{}, conditions[f]});
    for (int k = 0; k < 4; ++k) {
      face.corners[k] = mesh.corners[cell.index][side_corners(mesh.dimension, side)[k]];
    }
  }
  return faces;
}

std::vector<Node> term_nodes(int dimension, const std::vector<BoundaryFace>& faces) {
  std::vector<Node> nodes;
  for (const BoundaryFace& face : faces) {
    nodes.insert(nodes.end(), face.corners.begin(),
                 face.corners.begin() + corner_count(dimension - 1));
  }
  return nodes;
}

/// Numbers the smooth walls at one node. Faces within the feature angle of each other, directly
/// or through others, are one wall. Returns whether any of them is curved.
bool find_walls(std::span<const Index> places, const std::vector<Point>& normals, double min_cosine,
                std::vector<BoundaryTerm>& terms) {
  // Above the round-off in the normal of a small face far from the origin.
  constexpr double flat = 1e-9;
  bool curved = false;
  int walls = 0;
  const auto unassigned = [&](Index t) { return terms[t].type == Type::wall && terms[t].wall < 0; };
  for (const Index seed : places) {
    if (!unassigned(seed)) continue;
    std::vector<Index> wall{seed};
    terms[seed].wall = walls++;
    for (std::size_t i = 0; i < wall.size(); ++i) {
      for (const Index other : places) {
        if (!unassigned(other) || dot(normals[wall[i]], normals[other]) < min_cosine) continue;
        terms[other].wall = terms[seed].wall;
        wall.push_back(other);
        curved = curved || norm(normals[other] - normals[seed]) > flat;
      }
    }
  }
  return curved;
}

}  // namespace

BoundaryLayout::BoundaryLayout(const Mesh& mesh, const Problem& problem,
                               const std::vector<Real>& cell_mass)
    : BoundaryLayout(mesh, problem, cell_mass, assign_conditions(mesh, problem)) {}

BoundaryLayout::BoundaryLayout(const Mesh& mesh, const Problem& problem,
                               const std::vector<Real>& cell_mass,
                               const std::vector<int>& conditions)
    : faces(list_faces(mesh, problem, conditions)), plan(mesh, term_nodes(mesh.dimension, faces)) {
  std::vector<Point> normals;
  for (const auto& [corners, condition] : faces) {
    CornerVectors<double, 4> points{};
    for (int k = 0; k < 4; ++k) points[k] = mesh.centre(corners[k]);
    for (int k = 0; k < corner_count(mesh.dimension - 1); ++k) {
      terms.push_back({condition, problem.boundaries[condition].type, -1});
      normals.push_back(normalized(corner_area(mesh.dimension, points, k)));
      areas_change = areas_change || terms.back().type == Type::pressure;
    }
  }
  plan.exchange(mesh.comm, terms);
  plan.exchange(mesh.comm, normals);

  const double min_cosine = std::cos(problem.feature_angle * std::numbers::pi / 180);
  for (Index n = 0; n < mesh.nodes().size(); ++n) {
    if (plan.places[n].empty()) continue;
    nodes.push_back({n});
    if (find_walls(plan.places[n], normals, min_cosine, terms)) areas_change = true;
  }
  areas_change = mesh.comm.any(areas_change);

  Min<double> thickness;
  Min<double> density;
  for (std::size_t f = 0; f < conditions.size(); ++f) {
    if (!problem.boundaries[conditions[f]].drives()) continue;
    const Index cell = mesh.outer_faces[f].cell.index;
    const CornerPoints points = corner_points(mesh.corners[cell], mesh.positions);
    thickness.add(cell_thickness(mesh.dimension, points));
    density.add(cell_mass[cell] / cell_volume(mesh.dimension, points));
  }
  thinnest = mesh.comm.all_reduce(thickness).value();
  least_density = mesh.comm.all_reduce(density).value();
}

}  // namespace rankine
