#include "hydro/boundary/host/layout.hpp"

#include <numbers>

#include "accel/system/host_loops.hpp"
#include "hydro/boundary/beyond.hpp"
#include "hydro/boundary/host/inlets.hpp"
#include "hydro/physics/ring.hpp"

namespace rankine {
namespace {

HostArray<BoundaryFace> list_faces(const Mesh& mesh, const Problem& problem,
                                   const std::vector<int>& conditions) {
  using Type = BoundaryCondition::Type;
  const bool may_have_floor =
      problem.has_strength() &&
      std::ranges::any_of(problem.boundaries, [](const BoundaryCondition& wall) {
        return wall.type == Type::wall && !wall.is_axis && wall.separates.value_or(true);
      });
  return collect_on_host<BoundaryFace>(
      "boundary::list_faces", Blocks(mesh.faces().size(), 1024), [&](Index f, auto& faces) {
        const BoundaryCondition& condition = problem.boundaries[conditions[f]];
        if (condition.type == Type::free && !may_have_floor) return;
        faces.push_back({face_nodes(mesh, {f}),
                         {f},
                         mesh.outer_faces[f].cell,
                         condition.type == Type::open || (condition.type == Type::pressure &&
                                                          condition.value.varies_in_space)});
      });
}

HostArray<Node> term_nodes(int dimension, const HostArray<BoundaryFace>& faces) {
  const int corners = corner_count(dimension - 1);
  return tabulate_on_host("boundary::terms", faces.size() * corners,
                          [&](Index t) { return faces[t / corners].corners[t % corners]; });
}

/// A vector from corner k into the face. Its sum over the faces around a node is at right angles to
/// the rim of those faces.
Point inward_at(int dimension, const FacePoints& face, int k) {
  if (dimension == 2) return face[1 - k] - face[k];
  const auto towards = [&](int step) {
    const Point edge = face[(k + step) % 4] - face[k];
    return edge == Point{} ? edge : normalized(edge);
  };
  return cross(normalized(face_area(dimension, face)), towards(1) - towards(3));
}

/// Numbers the smooth walls at one node. Faces within the feature angle of each other, directly
/// or through others, are one wall.
void number_walls(std::span<const Index> term_indices, double min_cosine,
                  HostArray<BoundaryTerm>& terms) {
  int walls = 0;
  const auto unassigned = [&](Index t) {
    return terms[t].type == BoundaryCondition::Type::wall && terms[t].wall < 0;
  };
  std::vector<Index> wall;
  for (const Index seed : term_indices) {
    if (!unassigned(seed)) continue;
    wall = {seed};
    terms[seed].wall = walls++;
    for (std::size_t i = 0; i < wall.size(); ++i) {
      const Point normal = normalized(terms[wall[i]].area);
      for (const Index other : term_indices) {
        if (!unassigned(other) || dot(normal, normalized(terms[other].area)) < min_cosine) continue;
        terms[other].wall = terms[seed].wall;
        wall.push_back(other);
      }
    }
  }
}

}  // namespace

BoundaryLayout::BoundaryLayout(const Mesh& mesh, const Problem& problem)
    : given_conditions(assign_conditions(mesh, problem)),
      conditions(given_conditions),
      faces(list_faces(mesh, problem, conditions)),
      plan(mesh, term_nodes(mesh.dimension, faces)) {
  terms.resize(plan.term_count);
  const int corners = corner_count(mesh.dimension - 1);
  for_each_on_host("boundary::terms", Blocks(faces.size(), 1024), [&](Index f) {
    const Face face = faces[f].face;
    const int condition = conditions[face.index];
    const FacePoints points = face_points(mesh, face);
    const double length = lesser(longest_edge(points), depth_behind(mesh, face));
    for (int k = 0; k < corners; ++k) {
      terms[f * corners + k] = {condition,
                                problem.boundaries[condition].type,
                                problem.boundaries[condition].value.varies_in_space,
                                -1,
                                false,
                                corner_area(mesh.dimension, points, k),
                                problem.axisymmetric ? revolved(points[k].x, points[k ^ 1].x) : 1,
                                inward_at(mesh.dimension, points, k),
                                length};
    }
  });
  plan.exchange(mesh.comm, terms);

  // Even at a feature angle of zero, the faces of one plane are one wall.
  const double min_cosine = std::cos(problem.feature_angle * std::numbers::pi / 180) - 1e-15;
  const bool is_driven = std::ranges::count(problem.boundaries, BoundaryCondition::Type::velocity,
                                            &BoundaryCondition::type) > 0;
  if (is_driven) widen_inlets(mesh, problem, min_cosine, *this);
  nodes = collect_on_host<Node>("boundary::list_nodes", Blocks(mesh.nodes().size()),
                                [&](Index n, auto& found) {
                                  if (plan.node_terms[n].empty()) return;
                                  found.push_back({n});
                                  if (mesh.periodic.representative({n}) != Node{n}) return;
                                  number_walls(plan.node_terms[n], min_cosine, terms);
                                });
  if (is_driven) drives = find_node_drives(*this);
}

std::vector<Index> BoundaryLayout::beyond_faces(const Problem& problem) const {
  std::vector<Index> codes(conditions.size());
  Index next_open_side = first_open_side;
  for (std::size_t f = 0; f < codes.size(); ++f) {
    const BoundaryCondition& condition = problem.boundaries[conditions[f]];
    codes[f] = condition.type == BoundaryCondition::Type::wall ? wall_side
               : condition.outside                             ? next_open_side--
               : problem.motion == MeshMotion::eulerian        ? free_side
                                                               : surface_side;
  }
  return codes;
}

}  // namespace rankine
