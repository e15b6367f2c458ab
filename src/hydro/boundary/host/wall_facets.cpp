#include "hydro/boundary/host/wall_facets.hpp"

namespace rankine {
namespace {

/// The bulge of an edge: the smaller of the two that the normals at its ends imply. With this
/// choice an arc is followed to third order, and the straight flank of a ridge stays straight.
double bulge_of(const Point& edge, const Point& first_normal, const Point& second_normal) {
  const double first = -dot(first_normal, edge);
  const double second = dot(second_normal, edge);
  if (!(first * second > 0)) return 0;
  return std::abs(first) < std::abs(second) ? first : second;
}

WallFacet make_facet(int dimension, const FacePoints& face, const FacePoints& normals,
                     const std::array<int, 3>& corners, double tolerance) {
  WallFacet facet{{face[corners[0]], face[corners[1]], face[corners[2]]}, {}, {}, {}, tolerance};
  const Point first = facet.corners[1] - facet.corners[0];
  const Point second = dimension == 2 ? Point{0, 0, 1} : facet.corners[2] - facet.corners[0];
  const Point area = cross(first, second);
  facet.normal = normalized(area);
  facet.gradients = {cross(second, area) / dot(area, area), cross(area, first) / dot(area, area)};
  // A segment has no third corner, whose weight would tilt the wall out of the plane.
  if (dimension == 2) facet.gradients[1] = {};
  for (int k = 0; k < 3; ++k) {
    const int from = corners[k];
    const int to = corners[(k + 1) % 3];
    facet.bulges[k] = bulge_of(face[to] - face[from], normals[from], normals[to]);
  }
  return facet;
}

}  // namespace

std::vector<WallFacet> facets_of(int dimension, const FacePoints& face, const FacePoints& normals,
                                 double tolerance) {
  if (dimension == 2) return {make_facet(dimension, face, normals, {0, 1, 1}, tolerance)};
  std::vector<WallFacet> facets{make_facet(dimension, face, normals, {0, 1, 2}, tolerance),
                                make_facet(dimension, face, normals, {0, 2, 3}, tolerance)};
  std::erase_if(facets, [](const WallFacet& facet) { return !is_finite(facet.normal); });
  return facets;
}

void append_facet_images(const Periodicity& periodic, const UnitCell& unit_cell, Index first,
                         std::vector<WallFacet>& facets) {
  const Bounds inside = Bounds{{}, {}}.widened(0.5);
  const std::vector<LatticeOffset> offsets = periodic.nearest_offsets();
  for (std::size_t f = first, end = facets.size(); f < end; ++f) {
    for (const LatticeOffset& offset : offsets) {
      WallFacet image = facets[f];
      const Point shift = unit_cell.shift_into(image.corners[0]) + periodic.shift(offset);
      Bounds extent;
      for (Point& corner : image.corners) extent.add(unit_cell.coordinates(corner += shift));
      // The coordinates of a shift are whole numbers, so this tells the facet from its images.
      const bool moved = norm(unit_cell.counters * shift) > 0.5;
      // In a step a node moves by less than a face, so the facet's own size is margin enough.
      if (moved && extent.widened(extent.longest_side()).overlaps(inside)) facets.push_back(image);
    }
  }
}

void append_facet_tree(const std::vector<WallFacet>& facets, Index first,
                       std::vector<TreeNode>& trees) {
  std::vector<Bounds> boxes;
  for (Index f = first; f < std::ssize(facets); ++f) {
    // With the margin, round-off cannot hide a facet that is as near as the nearest so far.
    const Bounds box = Bounds::around(facets[f].corners);
    boxes.push_back(box.widened(1e-6 * box.longest_side()));
  }
  for (TreeNode node : build_tree(boxes)) {
    if (node.item >= 0) node.item += first;
    trees.push_back(node);
  }
}

}  // namespace rankine
