#include "hydro/boundary/contact/surface.hpp"

#include "accel/system/host_loops.hpp"
#include "hydro/physics/ring.hpp"

namespace rankine::contact {
namespace {

constexpr const char* label = "contact::surface";

bool is_wall(const Problem& problem, const BoundaryLayout& layout, Index face) {
  return problem.boundaries[layout.conditions[face]].type == BoundaryCondition::Type::wall;
}

HostArray<Node> term_nodes(const Mesh& mesh) {
  return tabulate_on_host(label, 4 * mesh.faces().size(),
                          [&](Index t) { return face_nodes(mesh, {t / 4})[t % 4]; });
}

/// The area of each corner of the moving faces, with those that other ranks have at shared nodes.
HostArray<double> moving_areas(const Mesh& mesh, const Problem& problem,
                               const BoundaryLayout& layout, const AssemblyPlan& plan) {
  HostArray<double> areas = tabulate_on_host(label, 4 * mesh.faces().size(), [&](Index t) {
    const int k = t % 4;
    if (k >= corner_count(mesh.dimension - 1) || is_wall(problem, layout, t / 4)) return 0.0;
    const FacePoints x = face_points(mesh, {t / 4});
    return norm(corner_area(mesh.dimension, x, k)) *
           (problem.axisymmetric ? revolved(x[k].x, x[k ^ 1].x) : 1);
  });
  plan.exchange(mesh.comm, areas);
  return areas;
}

HostArray<SurfaceFace> list_faces(const Mesh& mesh, const HostArray<Node>& boundary,
                                  const AssemblyPlan& plan, const HostArray<double>& areas) {
  return tabulate_on_host(label, mesh.faces().size(), [&](Index f) {
    const Cell cell = mesh.outer_faces[f].cell;
    SurfaceFace face{face_nodes(mesh, {f}),
                     mesh.corners[cell.index],
                     cell,
                     {},
                     {},
                     {},
                     longest_edge(face_points(mesh, {f}))};
    for (int k = 0; k < 4; ++k) {
      const auto place = std::lower_bound(boundary.begin(), boundary.end(), face.nodes[k]);
      const bool is_there = place != boundary.end() && *place == face.nodes[k];
      face.places[k] = is_there ? static_cast<Index>(place - boundary.begin()) : -1;
      double total = 0;
      for (const Index t : plan.node_terms[face.nodes[k].index]) {
        if (t == 4 * f + k) face.leads[k] = total == 0 && areas[t] > 0;
        total += areas[t];
      }
      face.shares[k] = total > 0 ? static_cast<Real>(areas[4 * f + k] / total) : 0;
    }
    return face;
  });
}

/// The first search completes those of the moving faces.
HostArray<Shape> list_shapes(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout,
                             const std::vector<bool>& is_solid) {
  const GlobalId first = mesh.comm.sum_before(mesh.faces().size());
  return tabulate_on_host(label, mesh.faces().size(), [&](Index f) {
    const FacePoints x = face_points(mesh, {f});
    // Every node near the axis can meet that, whether or not it has faces.
    const Point normal = problem.boundaries[layout.conditions[f]].is_axis
                             ? Point{}
                             : -unit_or_zero(face_area(mesh.dimension, x));
    Shape shape{x,
                {},
                {},
                {},
                {},
                key_of(first + f),
                normal,
                longest_edge(x),
                depth_behind(mesh, {f}),
                is_wall(problem, layout, f),
                !is_wall(problem, layout, f) && !is_solid[mesh.outer_faces[f].cell.index]};
    const FaceNodes nodes = face_nodes(mesh, {f});
    for (int k = 0; k < 4; ++k) {
      const PeriodicNode* const image = mesh.periodic.find(nodes[k]);
      shape.node_keys[k] = image != nullptr ? key_of(image->primary, image->offset)
                                            : key_of(mesh.node_number(nodes[k]));
    }
    return shape;
  });
}

template <class Item, class Test>
Group<Item> group_where(const Queue& queue, ItemRange<Item> all, const Test& test) {
  return {queue, label, all,
          collect_on_host<Item>(label, Blocks(all.size()), [&](Index i, auto& found) {
            if (test(i)) found.push_back({i});
          })};
}

}  // namespace

Surface::Surface(const State& state, const Mesh& mesh, const Problem& problem,
                 const BoundaryLayout& layout)
    : Surface(state, mesh, problem, layout, AssemblyPlan(mesh, term_nodes(mesh)),
              list_shapes(mesh, problem, layout, state.solid_cells())) {}

Surface::Surface(const State& state, const Mesh& mesh, const Problem& problem,
                 const BoundaryLayout& layout, const AssemblyPlan& plan,
                 const HostArray<Shape>& first_shapes)
    : dimension(mesh.dimension),
      has_axis(problem.axisymmetric),
      unit_cell(mesh.periodic.translations, {}),
      faces(state.queue, "contact::faces",
            list_faces(mesh, layout.nodes, plan, moving_areas(mesh, problem, layout, plan))),
      shapes(state.queue, "contact::shapes", first_shapes),
      moving(group_where(state.queue, mesh.faces(),
                         [&](Index f) { return !is_wall(problem, layout, f); })),
      nodes(group_where(state.queue, mesh.nodes(),
                        [&](Index n) { return !plan.node_terms[n].empty(); })),
      sums(state.queue, mesh.comm, "contact::sums", plan),
      has_fluid(mesh.comm.any(std::ranges::any_of(first_shapes, &Shape::is_fluid))) {}

bool has_moving_surface(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout) {
  bool moves = false;
  for (Index f = 0; f < mesh.faces().size(); ++f) moves = moves || !is_wall(problem, layout, f);
  return problem.motion != MeshMotion::eulerian && mesh.comm.any(moves);
}

}  // namespace rankine::contact
