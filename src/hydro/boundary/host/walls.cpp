#include "hydro/boundary/host/walls.hpp"

#include <bit>
#include <map>
#include <numeric>
#include <tuple>

#include "accel/system/host_loops.hpp"
#include "hydro/boundary/host/wall_facets.hpp"
#include "mesh/search/components.hpp"

namespace rankine {
namespace {

/// The wall faces at a node that meet at less than the feature angle.
struct SmoothWall {
  Point normal{0, 0, 0};
  Point inward{0, 0, 0};
  Index term = -1;  ///< The index of any one of their terms.
  double area = 0;
  int faces = 0;
  unsigned joined = 0;  ///< It has a bit for each other wall whose corner with this one is rounded.
};

std::vector<SmoothWall> smooth_walls(const BoundaryLayout& layout, Node node) {
  std::vector<SmoothWall> walls;
  for (const Index t : layout.plan.node_terms[node.index]) {
    const BoundaryTerm& term = layout.terms[t];
    if (term.wall < 0) continue;
    if (term.wall == std::ssize(walls)) walls.emplace_back();
    SmoothWall& wall = walls[term.wall];
    wall = {wall.normal + term.area, wall.inward + term.inward, t, 0, wall.faces + 1};
  }
  for (SmoothWall& wall : walls) {
    wall.area = norm(wall.normal);
    wall.normal = normalized(wall.normal);
  }
  return walls;
}

/// Gives the same label to all terms of a connected smooth wall. The label of a curved wall is
/// negative, and that of a flat one is the global number of its first term.
std::vector<GlobalId> label_walls(const Mesh& mesh, const BoundaryLayout& layout) {
  // This tolerance exceeds the round-off in the normal of a small face far from the origin.
  constexpr double flat = 1e-9;
  const int corners = corner_count(mesh.dimension - 1);
  const auto own = static_cast<Index>(layout.faces.size()) * corners;
  const GlobalId first = mesh.comm.sum_before(own);
  Components walls(static_cast<Index>(layout.terms.size()));
  std::vector<GlobalId> labels(layout.terms.size());
  std::iota(labels.begin(), labels.end(), first);
  std::vector<Index> same_wall(
      labels.size());  // For each term, one of its wall's at the same node.
  for_each_on_host("boundary::walls", Blocks(layout.nodes.size(), 1024), [&](Index i) {
    const Node node = layout.nodes[i];
    if (mesh.periodic.representative(node) != node) return;
    const std::vector<SmoothWall> here = smooth_walls(layout, node);
    for (const Index t : layout.plan.node_terms[node.index]) {
      const BoundaryTerm& term = layout.terms[t];
      if (term.wall < 0) continue;
      same_wall[t] = here[term.wall].term;
      if (t < own && norm(normalized(term.area) - here[term.wall].normal) > flat)
        labels[t] = -1 - (first + t);
    }
  });
  for (Index t = 0; t < std::ssize(labels); ++t) {
    if (t < own) walls.join(t, t - t % corners);
    if (layout.terms[t].wall >= 0) walls.join(t, same_wall[t]);
  }
  walls.spread_least(mesh.comm, labels,
                     [&](std::vector<GlobalId>& all) { layout.plan.exchange(mesh.comm, all); });
  return labels;
}

/// At a wall's rim, the normal is that of the last chord, which is half a face out of date. A solid
/// that slid along it would bend, and spring back. So this turns it as far as the face's other end
/// is turned, the other way. `inwards` are unit vectors from the rim into the wall, or else zero.
void continue_curve_to_rim(int dimension, const FacePoints& points, const FacePoints& inwards,
                           FacePoints& normals) {
  const FacePoints drawn = normals;
  const int corners = corner_count(dimension - 1);
  for (int k = 0; k < corners; ++k) {
    for (const int other : {(k + 1) % corners, (k + corners - 1) % corners}) {
      if (points[other] == points[k]) continue;
      const Point edge = normalized(points[other] - points[k]);
      if (dot(inwards[k], edge) > 0.5 && dot(inwards[other], edge) > -0.5)
        normals[k] -= dot(normals[k] + drawn[other], edge) * edge;
    }
  }
}

/// Fills the facets and the trees, and returns where the tree of each label starts.
std::map<GlobalId, Index> gather_curved_walls(const Mesh& mesh, const BoundaryLayout& layout,
                                              const std::vector<GlobalId>& labels, bool has_solid,
                                              DrawnWalls& drawn) {
  struct LabelledFacet {
    GlobalId label;
    WallFacet facet;
  };
  const int corners = corner_count(mesh.dimension - 1);
  std::vector<LabelledFacet> all;
  for (std::size_t f = 0; f < layout.faces.size(); ++f) {
    const GlobalId label = labels[f * corners];
    drawn.face_walls.push_back(label);
    if (label >= 0) continue;
    const FaceNodes& nodes = layout.faces[f].corners;
    const Face face = layout.faces[f].face;
    FacePoints normals{};
    FacePoints inwards{};
    for (int k = 0; k < corners; ++k) {
      const SmoothWall wall = smooth_walls(layout, nodes[k])[layout.terms[f * corners + k].wall];
      normals[k] = wall.normal;
      if (has_solid && wall.faces < mesh.dimension) inwards[k] = normalized(wall.inward);
    }
    const FacePoints points = face_points(mesh, face);
    continue_curve_to_rim(mesh.dimension, points, inwards, normals);
    // A long face is a chord of the curved wall, and a thin cell on it can lie beyond the wall. So
    // the tolerance grows with the face's length too.
    const double tolerance = greater(0.5 * depth_behind(mesh, face), 0.1 * longest_edge(points));
    for (const WallFacet& facet : facets_of(mesh.dimension, points, normals, tolerance))
      all.push_back({label, facet});
  }
  all = mesh.comm.all_gather(all);
  std::ranges::stable_sort(all, {}, &LabelledFacet::label);
  if (!all.empty() && mesh.periodic.any()) {
    drawn.unit_cell = {mesh.periodic.translations,
                       mesh.comm.all_reduce(Bounds::around(mesh.positions)).centre()};
  }

  std::map<GlobalId, Index> tree_starts;
  for (auto next = all.begin(); next != all.end();) {
    const GlobalId label = next->label;
    const auto first = static_cast<Index>(drawn.facets.size());
    for (; next != all.end() && next->label == label; ++next) drawn.facets.push_back(next->facet);
    append_facet_images(mesh.periodic, drawn.unit_cell, first, drawn.facets);
    tree_starts[label] = static_cast<Index>(drawn.trees.size());
    append_facet_tree(drawn.facets, first, drawn.trees);
  }
  return tree_starts;
}

/// Adds a wall to the node only if its normal is linearly independent of those already there.
void add_independent(NodeWalls& node, const Point& normal, unsigned numbers, Index tree,
                     bool separates) {
  std::array<Point, 3> basis{};
  const auto remainder = [&](Point vector) {
    for (const Point& unit : basis) vector -= dot(vector, unit) * unit;
    return vector;
  };
  for (int w = 0; w < node.count; ++w)
    basis[w] = normalized(remainder(vector_cast<double>(node.walls[w].normal)));
  if (norm(remainder(normal)) > dependent_wall)
    node.walls[node.count++] = {vector_cast<Real>(normal), numbers, tree, separates};
}

void add_floors(const std::vector<Floor>& floors, const Point& position, NodeWalls& node) {
  for (int f = 0; f < std::ssize(floors); ++f) {
    const int before = node.count;
    add_independent(node, floors[f].normal, 0, -1, true);
    if (node.count == before) continue;
    node.walls[before].floor = f;
    node.walls[before].height = static_cast<Real>(greater(floors[f].height_of(position), 0.0));
  }
}

/// Adds a constraint at the rim of a thin wall. The wall's two sides constrain the same direction,
/// so without it the flow would carry the rim along the wall's plane.
void constrain_rims(const std::vector<SmoothWall>& walls, NodeWalls& node) {
  for (const SmoothWall& a : walls) {
    for (const SmoothWall& b : walls) {
      if (norm(a.normal + b.normal) <= 2 * dependent_wall && dot(a.inward, b.inward) > 0)
        add_independent(node, normalized(a.inward), 0, -1, false);
    }
  }
}

/// Whether the wall `a` runs from its corner with `b` to behind that wall.
bool protrudes(const SmoothWall& a, const SmoothWall& b) {
  return dot(a.inward, b.normal) > 0.1 * norm(a.inward);
}

bool are_back_to_back(const SmoothWall& a, const SmoothWall& b) {
  return dot(a.normal, b.normal) < -0.99;
}

/// Whether the walls at a node form a corner that sticks out into the material.
bool has_protruding_corner(const std::vector<SmoothWall>& walls) {
  return std::ranges::any_of(walls, [&](const SmoothWall& a) {
    return std::ranges::any_of(walls, [&](const SmoothWall& b) {
      return &a != &b && (protrudes(a, b) || are_back_to_back(a, b));
    });
  });
}

/// The edges that run along the walls from a corner that protrudes into the material.
std::vector<CornerEdge> edges_at(const Mesh& mesh, const BoundaryLayout& layout, Node node,
                                 const NodeWalls& here) {
  const int corners = corner_count(mesh.dimension - 1);
  std::vector<CornerEdge> edges;
  for (const Index t : layout.plan.node_terms[node.index]) {
    if (t >= std::ssize(layout.faces) * corners || layout.terms[t].wall < 0) continue;
    const FaceNodes& nodes = layout.faces[t / corners].corners;
    const Cell cell = layout.faces[t / corners].cell;
    if (nodes[t % corners] != node) continue;  // The corner is at a periodic image of the node.
    const Node end = nodes[(t + 1) % corners];
    const Point edge = mesh.centre(end) - mesh.centre(node);
    for (const NodeWall& wall : std::span(here.walls).first(here.count)) {
      if (dot(edge, vector_cast<double>(wall.normal)) > 0.5 * norm(edge))
        edges.push_back({-wall.normal, static_cast<Real>(2 / norm(edge)), node, end, cell});
    }
  }
  // Where several cells share an edge, keep only the entry with the smallest tolerance.
  const auto key = [](const CornerEdge& e) {
    return std::tuple(e.end, e.normal.x, e.normal.y, e.normal.z);
  };
  std::ranges::sort(edges, {}, [&](const CornerEdge& e) {
    return std::tuple(key(e), -e.per_tolerance, mesh.cell_ids[e.cell.index]);
  });
  edges.erase(std::ranges::unique(edges, {}, key).begin(), edges.end());
  return edges;
}

/// Gas flows round a corner that protrudes into it, and would separate there if the corner's node
/// were held by both walls. A node of an Eulerian mesh soon returns to its place, so it may slide
/// at right angles to the sum of the two walls' areas. The tip of a wedge of under 60° is held,
/// since the flow does separate there, as it does from an aerofoil's trailing edge.
void round_protruding_corners(std::vector<SmoothWall>& walls) {
  const std::vector<SmoothWall> sharp = walls;
  for (std::size_t w = 0; w < walls.size(); ++w) {
    const SmoothWall& own = sharp[w];
    Point area = own.area * own.normal;
    for (int o = 0; o < std::ssize(sharp); ++o) {
      const SmoothWall& other = sharp[o];
      if (&other == &own || !(protrudes(own, other) || protrudes(other, own)) ||
          dot(own.normal, other.normal) < -0.5)
        continue;
      walls[w].normal = normalized(area += other.area * other.normal);
      walls[w].joined |= NodeWall::bit_of(o);
    }
  }
}

/// The initial position of each term's corner.
std::vector<Point> term_positions(const Mesh& mesh, const BoundaryLayout& layout) {
  std::vector<Point> positions;
  for (const BoundaryFace& face : layout.faces) {
    for (int k = 0; k < corner_count(mesh.dimension - 1); ++k)
      positions.push_back(mesh.centre(face.corners[k]));
  }
  layout.plan.exchange(mesh.comm, positions);
  return positions;
}

}  // namespace

DrawnWalls::DrawnWalls(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout,
                       MeshMotion motion) {
  const bool eulerian = motion == MeshMotion::eulerian;
  const std::vector<GlobalId> labels = label_walls(mesh, layout);
  const std::map<GlobalId, Index> tree_starts =
      gather_curved_walls(mesh, layout, labels, problem.has_strength(), *this);
  const std::vector<Point> positions = term_positions(mesh, layout);
  const Separation separation(mesh, problem, layout, face_walls);
  notes = separation.notes;
  floors = separation.floors;
  at_nodes.resize(layout.nodes.size());
  corner_edges = collect_on_host<CornerEdge>(
      "boundary::walls", Blocks(layout.nodes.size(), 1024), [&](Index i, auto& edges) {
        const Node node = layout.nodes[i];
        double size = Bounds::far;
        for (const Index t : layout.plan.node_terms[node.index])
          size = lesser(layout.terms[t].length, size);
        const Point position = positions[layout.plan.node_terms[node.index].front()];
        NodeWalls here{{}, 0, static_cast<Real>(size), vector_cast<Real>(position)};
        std::vector<SmoothWall> walls = smooth_walls(layout, node);
        if (eulerian) round_protruding_corners(walls);
        for (int w = 0; w < std::ssize(walls); ++w) {
          const GlobalId label = labels[walls[w].term];
          add_independent(here, walls[w].normal, NodeWall::bit_of(w) | walls[w].joined,
                          label < 0 && walls[w].joined == 0 ? tree_starts.at(label) : -1,
                          separation.lets_go(layout, node, w));
          // No slide of a solid along the last chord is negligible.
          if (label < 0 && problem.has_strength() && walls[w].faces < mesh.dimension)
            here.cell_size = 0;
        }
        constrain_rims(walls, here);
        if (!eulerian && !here.may_separate() && has_protruding_corner(walls))
          std::ranges::copy(edges_at(mesh, layout, node, here), std::back_inserter(edges));
        if (!Separation::is_driven(layout, node)) add_floors(floors, position, here);
        at_nodes[i] = here;
      });
  const auto is_rounded = [](const NodeWalls& node) {
    return std::ranges::any_of(
        node.walls, [](const NodeWall& wall) { return std::popcount(wall.numbers) > 1; });
  };
  sweep_volume = mesh.comm.any(!facets.empty() || std::ranges::any_of(at_nodes, is_rounded));
  separate = mesh.comm.any(std::ranges::any_of(at_nodes, &NodeWalls::may_separate));
}

}  // namespace rankine
