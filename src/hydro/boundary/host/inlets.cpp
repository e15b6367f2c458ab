#include "hydro/boundary/host/inlets.hpp"

#include "accel/system/host_loops.hpp"

namespace rankine {

void widen_inlets(const Mesh& mesh, const Problem& problem, double min_cosine,
                  BoundaryLayout& layout) {
  using Type = BoundaryCondition::Type;
  const int corners = corner_count(mesh.dimension - 1);
  for (Index f = 0; f < std::ssize(layout.faces); ++f) {
    const BoundaryFace& face = layout.faces[f];
    int& condition = layout.conditions[face.face.index];
    if (problem.boundaries[condition].type != Type::wall || problem.boundaries[condition].is_axis)
      continue;
    const std::span own(&layout.terms[std::size_t{1} * f * corners], corners);
    int driver = -1;
    for (int k = 0; k < corners; ++k) {
      for (const Index t : layout.plan.node_terms[face.corners[k].index]) {
        const BoundaryTerm& other = layout.terms[t];
        if (other.type == Type::velocity && !other.is_widened &&
            dot(normalized(own[k].area), normalized(other.area)) >= min_cosine)
          driver = greater(other.condition, driver);
      }
    }
    if (driver < 0) continue;
    condition = driver;
    for (BoundaryTerm& term : own) {
      term.condition = driver;
      term.type = Type::velocity;
      term.varies = problem.boundaries[driver].value.varies_in_space;
      term.is_widened = true;
    }
  }
  layout.plan.exchange(mesh.comm, layout.terms);
}

HostArray<NodeDrive> find_node_drives(const BoundaryLayout& layout) {
  return tabulate_on_host("boundary::drives", layout.nodes.size(), [&](Index i) -> NodeDrive {
    Point area{0, 0, 0};
    double given = 0;
    double all = 0;
    for (const Index t : layout.plan.node_terms[layout.nodes[i].index]) {
      const BoundaryTerm& term = layout.terms[t];
      if (term.type != BoundaryCondition::Type::velocity) continue;
      area += term.turn * term.area;
      all += term.turn * norm(term.area);
      given += term.is_widened ? 0 : term.turn * norm(term.area);
    }
    if (!(norm(area) > 0)) return {{}, 1};
    return {vector_cast<Real>(normalized(area)), static_cast<Real>(given / all)};
  });
}

}  // namespace rankine
