#include "hydro/boundary/host/separation.hpp"

#include <fmt/format.h>

#include <set>

#include "hydro/setup/regions.hpp"

namespace rankine {
namespace {

/// A solid that moves along a wall heads into it by less than this share of its speed, through
/// round-off or because the face is a chord.
constexpr double grazing = 1e-3;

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
  for (const Index f : solid_faces) {
    const bool separates =
        problem.boundaries[condition_of(f)].separates.value_or(struck.contains(face_walls[f]));
    std::fill_n(&at_terms_[f * corners], corners, separates);
    ++counts[condition_of(f)][separates ? 0 : 1];
  }
  layout.plan.exchange(mesh.comm, at_terms_);

  for (int c = 0; c < std::ssize(counts); ++c) {
    const GlobalId letting_go = mesh.comm.sum(counts[c][0]);
    const GlobalId holding = mesh.comm.sum(counts[c][1]);
    if (letting_go + holding > 0) notes.push_back(note_on(c, letting_go, holding));
  }
}

bool Separation::lets_go(const BoundaryLayout& layout, Node node, int wall) const {
  return !at_terms_.empty() &&
         std::ranges::none_of(layout.plan.node_terms[node.index], [&](Index t) {
           const BoundaryTerm& term = layout.terms[t];
           return term.type == BoundaryCondition::Type::velocity ||
                  (term.wall == wall && at_terms_[t] == 0);
         });
}

}  // namespace rankine
