// Each outer face finds the height of the smooth surface above each of its edges, from the
// surface's normals at the edge's ends. The two faces of an edge then settle on one move.

#include "mesh/construct/bulges.hpp"

#include <cmath>
#include <numbers>

#include "mesh/exchange/assembly_plan.hpp"

namespace rankine {
namespace {

/// Directions that differ by less than this angle are the same. It exceeds the round-off in the
/// normal of a small face far from the origin.
constexpr double same_direction = 1e-9;

/// A corner of an outer face, with the edge that leads to the face's next corner. In 2D a face is
/// one edge, so its two corners have it in opposite directions.
struct SurfaceCorner {
  Point edge;
  Point face_normal;
  Point weighted_normal;  ///< Its share of the surface's normal at the node.

  bool on_arc = false;  ///< Whether the normals at the edge's ends agree on a curvature.
  Point direction{};    ///< The unit vector along which the height is measured.
  double height = 0;    ///< That of the smooth surface above the edge's midpoint.
};

/// The faces at a node that are one smooth surface.
struct Sheet {
  std::vector<Index> corners;
  Point normal{};
  bool at_crease = false;
  bool is_flat = false;
};

/// A curved edge, as two corners of a cell.
struct CellBulge {
  GlobalId cell_id;
  std::array<int, 2> ends;
  Bulge bulge;
};

std::vector<Node> nodes_of_outer_faces(const Mesh& mesh) {
  std::vector<Node> nodes;
  for (Index f = 0; f < mesh.faces().size(); ++f)
    std::ranges::copy(mesh.vertices(Face{f}), std::back_inserter(nodes));
  return nodes;
}

double minmod(double a, double b) {
  if (!(a * b > 0)) return 0;
  return std::abs(a) < std::abs(b) ? a : b;
}

/// The move that has each face's height along that face's direction.
Point move_along_crease(const SurfaceCorner& a, const SurfaceCorner& b) {
  // At the rim of a thin wall or of a blade, the two heights would give a long and uncertain move.
  constexpr double least_sine = 0.2;
  const Point along = cross(a.direction, b.direction);
  if (norm(along) < least_sine) return {};
  return (a.height * cross(b.direction, along) + b.height * cross(along, a.direction)) /
         dot(along, along);
}

class OuterSurface {
 public:
  /// Collective.
  OuterSurface(const Mesh& mesh, double feature_angle)
      : mesh_(mesh),
        min_cosine_(std::cos(feature_angle * std::numbers::pi / 180) - 1e-15),
        nodes_(nodes_of_outer_faces(mesh)),
        plan_(mesh, nodes_) {
    for (Index f = 0; f < mesh.faces().size(); ++f) add_face({f});
    plan_.exchange(mesh.comm, corners_);
    for (Index c = 0; c < own_count(); ++c) sheets_.push_back(sheet_of(c));
    for (Index c = 0; c < own_count(); ++c) corners_[c].on_arc = is_on_arc(c);
    plan_.exchange(mesh.comm, corners_);
    for (Index c = 0; c < own_count(); ++c) measure_height(c);
    plan_.exchange(mesh.comm, corners_);
  }

  /// This rank's curved edges, in the order of its faces.
  std::vector<CellBulge> bulges() const {
    std::vector<CellBulge> found;
    for (Index c = 0; c < own_count(); ++c) {
      const Point move = move_of(c);
      if (move == Point{} || !is_finite(move)) continue;
      const Cell cell = mesh_.outer_faces[faces_[c].index].cell;
      const Corners& corners = mesh_.corners[cell.index];
      const auto place = [&](Index corner) {
        return static_cast<int>(std::ranges::find(corners, nodes_[corner]) - corners.begin());
      };
      found.push_back({mesh_.cell_ids[cell.index],
                       {place(c), place(next_[c])},
                       {move, edge_key(primary(nodes_[c]), primary(nodes_[next_[c]]))}});
    }
    return found;
  }

 private:
  Index own_count() const { return static_cast<Index>(nodes_.size()); }

  GlobalId primary(Node node) const {
    const PeriodicNode* const image = mesh_.periodic.find(node);
    return image != nullptr ? image->primary : mesh_.node_number(node);
  }

  // The weights are those with which the normal is exact if the nodes lie on a circle or a sphere.
  void add_face(Face face) {
    const ShortList<Node> vertices = mesh_.vertices(face);
    const int count = vertices.size();
    const auto at = [&](int k) { return mesh_.centre(vertices[k % count]); };
    const bool planar = mesh_.dimension == 2;
    const Point normal = normalized(planar ? cross(at(1) - at(0), Point{0, 0, 1})
                                           : cross(at(2) - at(0), at(3) - at(1)));
    const auto first = static_cast<Index>(corners_.size());
    for (int k = 0; k < count; ++k) {
      const Point ahead = at(k + 1) - at(k);
      const Point behind = at(k + count - 1) - at(k);
      corners_.push_back({ahead, normal,
                          planar
                              ? normal / norm(ahead)
                              : cross(ahead, behind) / (dot(ahead, ahead) * dot(behind, behind))});
      next_.push_back(first + (k + 1) % count);
      faces_.push_back(face);
    }
  }

  bool meet_smoothly(Index a, Index b) const {
    return dot(corners_[a].face_normal, corners_[b].face_normal) >= min_cosine_;
  }

  Sheet sheet_of(Index corner) const {
    const auto around = plan_.node_terms[nodes_[corner].index];
    Sheet sheet{{corner}};
    const auto is_member = [&](Index c) { return std::ranges::count(sheet.corners, c) > 0; };
    for (std::size_t i = 0; i < sheet.corners.size(); ++i) {
      for (const Index other : around) {
        if (!is_member(other) && meet_smoothly(sheet.corners[i], other))
          sheet.corners.push_back(other);
      }
    }
    for (const Index other : around) {
      if (is_member(other)) sheet.normal += corners_[other].weighted_normal;
    }
    sheet.normal = normalized(sheet.normal);
    sheet.at_crease = sheet.corners.size() < around.size();
    // On a cylinder, two triangles can be in one plane, but not three that share a node.
    sheet.is_flat = sheet.corners.size() >= 3 && std::ranges::all_of(sheet.corners, [&](Index c) {
                      return norm(corners_[c].face_normal - sheet.normal) < same_direction;
                    });
    return sheet;
  }

  /// The sine of the angle at which the surface rises above a corner's edge, at each of its ends.
  std::array<double, 2> slopes(Index c) const {
    const Point along = normalized(corners_[c].edge);
    const auto rounded = [](double slope) { return std::abs(slope) > same_direction ? slope : 0; };
    return {rounded(-dot(sheets_[c].normal, along)), rounded(dot(sheets_[next_[c]].normal, along))};
  }

  bool is_on_arc(Index c) const {
    // Where a straight edge runs into an arc, the arc's first edge has a ratio of a half or less.
    constexpr double least_ratio = 0.75;
    const auto [start, end] = slopes(c);
    return std::abs(minmod(start, end)) > least_ratio * std::max(std::abs(start), std::abs(end));
  }

  bool is_in_plane(Index corner) const {
    bool found = sheets_[corner].is_flat;
    for (Index c = next_[corner]; c != corner; c = next_[c]) found = found || sheets_[c].is_flat;
    return found;
  }

  /// At a crease a sheet's normal is one-sided. An arc that reaches the edge's other end is
  /// continued instead.
  bool continues_arc(const Sheet& from, const Sheet& to) const {
    return to.at_crease && !from.at_crease &&
           std::ranges::any_of(from.corners, [&](Index c) { return corners_[c].on_arc; });
  }

  // With the lesser of the two slopes, the straight flank of a ridge stays straight.
  void measure_height(Index c) {
    SurfaceCorner& corner = corners_[c];
    corner.direction = corner.face_normal;
    if (is_in_plane(c)) return;
    const Sheet& start = sheets_[c];
    const Sheet& end = sheets_[next_[c]];
    const auto [at_start, at_end] = slopes(c);
    const double sine = continues_arc(start, end)   ? at_start
                        : continues_arc(end, start) ? at_end
                                                    : minmod(at_start, at_end);
    const Point along = normalized(corner.edge);
    const Point mean = start.normal + end.normal;
    corner.direction = normalized(mean - dot(mean, along) * along);
    corner.height = norm(corner.edge) / 2 * sine / (1 + std::sqrt(1 - sine * sine));
  }

  Point move_of(Index c) const {
    const SurfaceCorner& own = corners_[c];
    if (mesh_.dimension == 2) return own.height * own.direction;

    // The edge's other face has it in the opposite direction. Across a period, round-off differs.
    constexpr double same_edge = 1e-6;
    std::vector<Index> others;
    for (const Index other : plan_.node_terms[nodes_[next_[c]].index]) {
      if (norm(corners_[other].edge + own.edge) < same_edge * norm(own.edge))
        others.push_back(other);
    }
    if (others.size() != 1) return {};
    const SurfaceCorner& other = corners_[others[0]];
    if (!meet_smoothly(c, others[0])) return move_along_crease(own, other);
    const SurfaceCorner& lower = std::abs(other.height) < std::abs(own.height) ? other : own;
    return lower.height * lower.direction;
  }

  const Mesh& mesh_;
  double min_cosine_;
  std::vector<Node> nodes_;  ///< That of each of this rank's corners.
  AssemblyPlan plan_;
  std::vector<SurfaceCorner> corners_;  ///< This rank's, and then the others' at its nodes.

  // These have an element for each of this rank's corners.
  std::vector<Face> faces_;
  std::vector<Index> next_;
  std::vector<Sheet> sheets_;
};

}  // namespace

Bulges find_bulges(const Communicator& comm, const Slab& slab, double feature_angle) {
  // A Mesh knows the outer faces and joins the periodic ones, but it numbers the nodes anew.
  const Mesh mesh(comm, slab);
  std::vector<CellBulge> of_cells = comm.all_gather(OuterSurface(mesh, feature_angle).bulges());
  std::ranges::stable_sort(of_cells, {}, &CellBulge::cell_id);

  struct ListedEdge {
    std::ptrdiff_t index;
    EdgeKey key;
  };
  std::vector<ListedEdge> edges;
  for (const SlabCell& cell : slab.cells) {
    for (const CellBulge& found :
         std::ranges::equal_range(of_cells, cell.id, {}, &CellBulge::cell_id)) {
      const auto id = [&](int end) { return slab.nodes[cell.corners[found.ends[end]].index].id; };
      edges.push_back({&found - of_cells.data(), edge_key(id(0), id(1))});
    }
  }
  edges = comm.all_gather(edges);

  // An edge's two faces agree but for round-off, and the first decides.
  std::ranges::sort(edges, {}, &ListedEdge::index);
  Bulges bulges;
  for (const auto& [index, key] : edges) bulges.try_emplace(key, of_cells[index].bulge);
  return bulges;
}

}  // namespace rankine
