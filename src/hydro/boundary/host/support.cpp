#include "hydro/boundary/host/support.hpp"

#include "hydro/state/worst_cell.hpp"

namespace rankine {

Point supported_gravity(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout) {
  if (problem.gravity == Point{}) return {};
  const bool has_other_support = std::ranges::any_of(layout.terms, [](const BoundaryTerm& term) {
    return term.type != BoundaryCondition::Type::wall && term.type != BoundaryCondition::Type::free;
  });
  if (mesh.comm.any(has_other_support)) return problem.gravity;

  // This angle exceeds the round-off in the normal of a small face far from the origin.
  constexpr double flat = 1e-6;
  std::vector<Point> span;
  const auto outside_span = [&](Point vector) {
    for (const Point& unit : span) vector -= dot(vector, unit) * unit;
    return vector;
  };
  while (std::ssize(span) < mesh.dimension) {
    WorstCell farthest;
    for (const BoundaryTerm& term : layout.terms) {
      const Point rest = outside_span(normalized(term.area));
      if (term.wall >= 0 && norm(rest) > flat) farthest.merge({norm(rest), 0, rest});
    }
    farthest = mesh.comm.all_reduce(farthest);
    if (!farthest.found()) {
      const Point held = problem.gravity - outside_span(problem.gravity);
      return norm(held) > flat * norm(problem.gravity) ? held : Point{};
    }
    span.push_back(normalized(farthest.position));
  }
  return problem.gravity;
}

}  // namespace rankine
