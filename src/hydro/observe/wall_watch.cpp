#include "hydro/observe/wall_watch.hpp"

#include "accel/reduce.hpp"
#include "accel/system/host_loops.hpp"
#include "hydro/boundary/host/flat_walls.hpp"
#include "hydro/boundary/host/wall_facets.hpp"

namespace rankine {
namespace watch {

/// Follows a node along a straight path from where it was last inside the walls.
struct FollowNode {
  Positions x;
  CurvedWalls walls;
  FieldView<Node, Real3> last_inside;
  ArrayView<const CornerEdge> corner_edges;
  Index strict_facets;  ///< Any crossing of a facet before this one counts.

  /// The wall's own nodes lie on it to within this distance.
  RANKINE_FUNCTION static double round_off_at(const WallFacet& facet) {
    return 1e-3 * facet.tolerance;
  }

  /// Returns how far the node is beyond a wall, divided by the tolerance.
  RANKINE_FUNCTION double depth(Node node) const {
    const Point from = vector_cast<double>(last_inside[node]);
    const Point to = x(node);
    if (from == to) return 0;
    const auto [crossed, entered] = cross_facets(from, to);
    if (crossed < 0 && entered < 0) {
      last_inside[node] = vector_cast<Real>(to);
      return 0;
    }
    // The wall may bend away from the plane of that facet, so the depth is capped by the distance
    // to the nearest facet. If that is of the same side of the wall, it goes on as a plane.
    const Index passed = crossed >= 0 ? crossed : entered;
    const WallFacet& facet = walls.facets[passed];
    const Point image = to + walls.unit_cell.shift_into(to);
    const WallFacet& nearest = walls.facets[walls.nearest_facet(0, image, passed)];
    const bool goes_on = dot(nearest.normal, facet.normal) > 0.5;
    const double distance = goes_on ? std::abs(dot(nearest.normal, image - nearest.corners[0]))
                                    : root(nearest.squared_distance(image));
    const double beyond = dot(facet.normal, to - facet.corners[0]);
    if (crossed < 0) return lesser(-beyond, distance) / facet.tolerance;
    return lesser(beyond, distance) /
           (crossed < strict_facets ? round_off_at(facet) : facet.tolerance);
  }

  struct Crossings {
    Index outward;      ///< The facet through which the path has left the material's side, or -1.
    Index from_behind;  ///< One through which it has come in without having left, or -1.
  };

  /// A path may cut the corner of an obstacle, so only its last crossing counts. At a thin wall, an
  /// inward and an outward crossing coincide, and the outward one counts.
  RANKINE_FUNCTION Crossings cross_facets(const Point& from, const Point& to) const {
    Bounds path{from, from};
    path.add(to);
    Index crossed = -1;
    Index entered = -1;
    double last_outward = -1;
    double last_inward = -1;
    const auto cross_facet = [&](Index f) {
      const WallFacet& facet = walls.facets[f];
      const double before = dot(facet.normal, from - facet.corners[0]);
      const double after = dot(facet.normal, to - facet.corners[0]);
      const double round_off = round_off_at(facet);
      if ((before > round_off) == (after > round_off)) return;
      const double share = lesser(greater(before / (before - after), 0.0), 1.0);
      const auto weights = facet.weights(from + share * (to - from));
      if (lesser(weights[0], lesser(weights[1], weights[2])) < -1e-9) return;
      if (after > round_off && share > last_outward) last_outward = share, crossed = f;
      if (before > round_off) last_inward = greater(share, last_inward);
      if (before > round_off) entered = greater(f, entered);
    };
    search_tree(
        walls.trees, [&](const Bounds& bounds) { return bounds.overlaps(path); }, cross_facet);
    return {last_outward > last_inward - 1e-6 ? crossed : -1, crossed < 0 ? entered : -1};
  }

  /// How far an edge's end has slid past its corner, divided by the tolerance.
  RANKINE_FUNCTION double depth(const CornerEdge& edge) const {
    return dot(x(edge.end) - x(edge.start), vector_cast<double>(edge.normal)) * edge.per_tolerance;
  }

  RANKINE_FUNCTION void operator()(Index i, Max<double>& deepest) const {
    if (i < last_inside.array.size()) deepest.add(depth(Node{i}));
    if (i < corner_edges.size()) deepest.add(depth(corner_edges[i]));
  }
};

/// How far the middle of a face is from the smooth wall.
RANKINE_FUNCTION double depth_of(const CurvedWalls& walls, int dimension, const FacePoints& face) {
  Point middle = face_centre(dimension, face);
  middle += walls.unit_cell.shift_into(middle);
  return std::abs(walls.facets[walls.nearest_facet(0, middle)].penetration(middle));
}

}  // namespace watch

namespace {

std::vector<TreeNode> tree_over(const std::vector<WallFacet>& facets) {
  std::vector<TreeNode> tree;
  append_facet_tree(facets, 0, tree);
  return tree;
}

HostArray<Chord> measure_chords(const Mesh& mesh, const AllWalls& walls,
                                const std::vector<TreeNode>& tree) {
  const CurvedWalls on_host{tree.data(), walls.facets.data(), walls.unit_cell};
  return tabulate_on_host("walls::chords", walls.curved_faces.size(), [&](Index f) {
    const FacePoints face = face_points(mesh, walls.curved_faces[f]);
    return Chord{face_nodes(mesh, walls.curved_faces[f]), 1 / longest_edge(face),
                 watch::depth_of(on_host, mesh.dimension, face)};
  });
}

/// Finds the node that is farthest beyond a wall, and the cell with the lowest id among those that
/// have it as a corner.
WorstCell find_deepest(const Queue& queue, const Mesh& mesh, const watch::FollowNode& follow) {
  const Index nodes = mesh.nodes().size();
  const NumArray<WorstCell> on_device(queue, "walls::depths", nodes + follow.corner_edges.size());
  const auto found = on_device.write();
  for_each(
      queue, "walls::depths", Range(found.size()), KOKKOS_LAMBDA(Index i) {
        if (i < nodes) {
          found[i] = {follow.depth(Node{i}), 0, follow.x(Node{i})};
        } else {
          const CornerEdge& edge = follow.corner_edges[i - nodes];
          found[i] = {follow.depth(edge), edge.cell.index, follow.x(edge.end)};
        }
      });
  const std::vector<WorstCell> depths = on_device.to_host();
  WorstCell deepest;
  for (Index c = 0; c < mesh.cells().size(); ++c) {
    for (const Node node : mesh.corners[c]) {
      const WorstCell& at = depths[node.index];
      if (at.score > 1) deepest.merge({at.score, mesh.cell_ids[c], at.position});
    }
  }
  for (const WorstCell& edge : std::span(depths).subspan(nodes)) {
    if (edge.score > 1) deepest.merge({edge.score, mesh.cell_ids[edge.cell_id], edge.position});
  }
  return mesh.comm.all_reduce(deepest);
}

}  // namespace

AllWalls::AllWalls(const Mesh& mesh, const BoundaryLayout& layout, const DrawnWalls& walls)
    : facets(gather_flat_walls(mesh, layout, walls)),
      flat_count(static_cast<Index>(facets.size())),
      unit_cell(walls.unit_cell),
      corner_edges(walls.corner_edges) {
  facets.insert(facets.end(), walls.facets.begin(), walls.facets.end());
  for (std::size_t f = 0; f < layout.faces.size(); ++f) {
    if (walls.face_walls[f] < 0) curved_faces.push_back(layout.faces[f].face);
  }
}

WallWatch::WallWatch(const Queue& queue, const Mesh& mesh, const AllWalls& walls,
                     const Positions& x)
    : mesh_(mesh),
      queue_(queue),
      facets_(queue, "walls::facets", walls.facets),
      flat_count_(walls.flat_count),
      tree_(queue, "walls::tree", tree_over(walls.facets)),
      unit_cell_(walls.unit_cell),
      chords_(queue, "walls::chords", measure_chords(mesh, walls, tree_.to_host())),
      corner_edges_(queue, "walls::corner_edges", walls.corner_edges),
      last_inside_(queue, "walls::last_inside", walls.facets.empty() ? 0 : mesh.nodes().size()) {
  copy_bytes(queue, last_inside_.data(), x.stored.array.data(),
             last_inside_.size() * sizeof(Real3));
  // A GPU loads a kernel at its first launch, which takes as long as many cycles of a small mesh.
  finds_crossing(x);
}

void WallWatch::save(CheckedPositions& checked) const {
  checked.nodes = last_inside_.to_host_array();
}

void WallWatch::resume(const CheckedPositions& checked) const {
  if (!checked.nodes.empty()) last_inside_.copy_from(checked.nodes);
}

watch::FollowNode WallWatch::follow(const Positions& x, Margin margin) const {
  return {x,
          {tree_.data(), facets_.data(), unit_cell_},
          last_inside_.write(),
          corner_edges_.read(),
          margin == Margin::none ? flat_count_ : 0};
}

bool WallWatch::finds_crossing(const Positions& x, Margin margin) const {
  if (facets_.size() == 0) return false;
  const Stage stage(queue_, "walls::crossing", 3 * last_inside_.bytes());
  const auto deepest = reduce<Max<double>>(
      queue_, "walls::crossing", Range(greater(last_inside_.size(), corner_edges_.size())),
      follow(x, margin));
  return mesh_.comm.all_reduce(deepest).value() > 1;
}

double WallWatch::deepest_chord(const Positions& x) const {
  if (facets_.size() == flat_count_) return 0;
  const Stage stage(queue_, "walls::chords", chords_.bytes());
  const CurvedWalls walls{tree_.data(), facets_.data(), unit_cell_};
  const int dimension = mesh_.dimension;
  const auto deepest = reduce<Max<double>>(
      queue_, "walls::chords", chords_.read(),
      KOKKOS_LAMBDA(const Chord& chord, Max<double>& most) {
        most.add((watch::depth_of(walls, dimension, x(chord.nodes)) - chord.initial_depth) *
                 chord.per_length);
      });
  return mesh_.comm.max(deepest.value());
}

void WallWatch::check(CycleAndTime now, const Positions& x, Margin margin) const {
  if (finds_crossing(x, margin))
    throw wall_crossing(find_deepest(queue_, mesh_, follow(x, margin)), now);
}

}  // namespace rankine
