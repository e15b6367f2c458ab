#include "hydro/observe/diagnosis/crossing.hpp"

#include <optional>

#include "mesh/search/items_in_region.hpp"

namespace rankine {
namespace {

struct SweptPoint {
  Point from;
  Point to;
  GlobalId cell_id;

  Bounds bounds() const { return Bounds::around(std::array{from, to}); }
};

/// Faces are widened by this fraction of their size, so that no point slips between two of them.
constexpr double edge_margin = 1e-6;

Bounds swept_bounds(const SweptFace& face) {
  Bounds bounds = Bounds::around(face.from);
  bounds.merge(Bounds::around(face.to));
  return bounds.widened(std::abs(face.offset) + edge_margin * bounds.longest_side());
}

/// Whether the point is over the face, seen along the face's normal.
bool is_over(int dimension, const FacePoints& face, const Point& point) {
  const double margin = edge_margin * longest_edge(face);
  const Point normal = normalized(face_area(dimension, face));
  for (int k = 0; k < corner_count(dimension - 1); ++k) {
    const Point inward =
        dimension == 2 ? face[1 - k] - face[k] : cross(normal, face[(k + 1) % 4] - face[k]);
    if (!(dot(point - face[k], inward) >= -margin * norm(inward))) return false;
  }
  return true;
}

/// The fraction of the motion after which the point crosses the face, if it does.
std::optional<double> crossing_share(int dimension, const SweptFace& face,
                                     const SweptPoint& point) {
  const auto height = [&](const FacePoints& corners, const Point& at) {
    return dot(normalized(face_area(dimension, corners)), at - face_centre(dimension, corners)) -
           face.offset;
  };
  const double before = height(face.from, point.from);
  const double after = height(face.to, point.to);
  const bool enters = before >= 0 && after < 0;
  const bool leaves = before < 0 && after >= 0 && face.offset > 0;
  if (!enters && !leaves) return std::nullopt;
  const double share = before / (before - after);
  FacePoints then{};
  for (int k = 0; k < 4; ++k) then[k] = face.from[k] + share * (face.to[k] - face.from[k]);
  if (!is_over(dimension, then, point.from + share * (point.to - point.from))) return std::nullopt;
  return share;
}

}  // namespace

WorstCell first_crossing(const Mesh& mesh, const std::vector<SweptFace>& faces) {
  const int dimension = mesh.dimension;
  const auto cell_id = [&](Face face) {
    return mesh.cell_ids[mesh.outer_faces[face.index].cell.index];
  };
  Bounds region;
  std::vector<SweptPoint> centres;
  for (const SweptFace& face : faces) {
    region.merge(swept_bounds(face));
    if (face.offset > 0) continue;
    centres.push_back(
        {face_centre(dimension, face.from), face_centre(dimension, face.to), cell_id(face.face)});
  }

  const ItemsInRegion<SweptPoint> points(mesh.comm, region, centres);
  WorstCell first;
  for (const SweptFace& face : faces) {
    points.visit_within(swept_bounds(face), [&](const SweptPoint& point) {
      if (point.cell_id == cell_id(face.face)) return;
      if (const auto share = crossing_share(dimension, face, point)) {
        first.merge({1 - *share, point.cell_id, point.from + *share * (point.to - point.from),
                     face.offset > 0 ? 1 : 0});
      }
    });
  }
  return mesh.comm.all_reduce(first);
}

}  // namespace rankine
