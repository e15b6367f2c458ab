#include "hydro/state/host_geometry.hpp"

#include "accel/system/host_loops.hpp"
#include "hydro/physics/lengths.hpp"

namespace rankine {
namespace {

CellGeometry<double, 4> quadrilateral(const CornerPoints& p) {
  return cell_geometry(CornerVectors<double, 4>{p[0], p[1], p[2], p[3]});
}

CellLengths<double> lengths_at_rest(int dimension, const CornerPoints& cell) {
  return dimension == 2 ? cell_lengths(cell_motion(quadrilateral(cell), {}))
                        : cell_lengths(cell_motion(cell_geometry(cell), {}));
}

/// The round-off tolerance of `simplex_holds`, as a fraction of the cell's size.
constexpr double touching = 1e-8;

/// Whether the point is in the simplex that these three edges span from `apex`.
bool simplex_holds(const Point& apex, const Matrix3<double>& edges, const Point& point) {
  if (!(std::abs(determinant(edges)) > 0)) return false;
  const Point weights = (point - apex) * inverse(edges);
  return std::min({weights.x, weights.y, weights.z, 1 - weights.x - weights.y - weights.z}) >=
         -touching;
}

bool outside_bounds(const CornerPoints& cell, const Point& point) {
  for (int axis = 0; axis < 3; ++axis) {
    const auto [low, high] = std::ranges::minmax(cell, {}, [&](const Point& p) { return p[axis]; });
    const double margin = high[axis] - low[axis];
    if (point[axis] < low[axis] - margin || point[axis] > high[axis] + margin) return true;
  }
  return false;
}

}  // namespace

Point cell_centre(int dimension, const Corners& corners, const CornerPoints& points) {
  Point sum{0, 0, 0};
  int count = 0;
  RANKINE_UNROLL
  for (int k = 0; k < max_corners; ++k) {
    bool is_new = k < corner_count(dimension);
    RANKINE_UNROLL
    for (int earlier = 0; earlier < k; ++earlier) is_new = is_new && corners[earlier] != corners[k];
    if (!is_new) continue;
    sum += points[k];
    ++count;
  }
  return sum / static_cast<double>(count);
}

double cell_volume(int dimension, const CornerPoints& cell) {
  return volume_in(dimension == 2 ? Geometry::planar : Geometry::spatial, cell);
}

Point centroid(Geometry geometry, const CornerPoints& cell) {
  const auto of_modes = [&]<std::size_t N>(const Modes<double, N>& x) {
    Point moment{0, 0, 0};
    double volume = 0;
    for (std::size_t point = 0; point < N; ++point) {
      const PointInCell<double, N> at(x, gauss_point(point));
      const double weight = determinant(at.tangents) *
                            (geometry == Geometry::axisymmetric ? x[0].x + at.offset.x : 1);
      moment += weight * at.offset;
      volume += weight;
    }
    return (x[0] + moment / volume) / static_cast<double>(N);
  };
  return geometry == Geometry::spatial ? of_modes(to_modes(cell)) : of_modes(quadrilateral(cell).x);
}

std::array<double, max_corners> mass_shares(Geometry geometry, const CornerPoints& cell) {
  std::array<double, max_corners> shares{};
  shares.fill(geometry == Geometry::spatial ? 0.125 : 0.25);
  if (geometry == Geometry::axisymmetric)
    std::ranges::copy(corner_shares(ring_of(quadrilateral(cell).x)), shares.begin());
  return shares;
}

double cell_thickness(int dimension, const CornerPoints& cell) {
  return 1 / lengths_at_rest(dimension, cell).per_thickness;
}

double cell_distortion(int dimension, const CornerPoints& cell) {
  return lengths_at_rest(dimension, cell).distortion - dimension;
}

// The cell is cut into simplices at its centre and the centres of its faces. Neighbouring cells cut
// a warped face in the same way, so no point falls between them.
bool cell_holds(int dimension, const CornerPoints& cell, const Point& point) {
  if (outside_bounds(cell, point)) return false;
  const auto mean = [](const ShortList<Point>& points) {
    Point sum{0, 0, 0};
    for (const Point& p : points) sum += p;
    return sum / static_cast<double>(points.size());
  };
  const Point centre = mean(vertices_of(dimension, cell));
  for (int side = 0; side < side_count(dimension); ++side) {
    const ShortList<Point> face = vertices_of(dimension, cell, side);
    if (face.size() < dimension) continue;
    const Point third = dimension == 2 ? Point{0, 0, 1} : mean(face) - centre;
    for (int k = 0; k < face.size(); ++k) {
      const Matrix3<double> edges{face[k] - centre, face[(k + 1) % face.size()] - centre, third};
      if (simplex_holds(centre, edges, point)) return true;
    }
  }
  return false;
}

Bounds patch_bounds(const Mesh& mesh, Index patch) {
  Bounds bounds;
  for (Index slot = mesh.patches.first_slot[patch]; slot < mesh.patches.first_slot[patch + 1];
       ++slot)
    bounds.add(mesh.centre(mesh.patches.slot_nodes[slot]));
  return bounds;
}

HostArray<Cell> cells_holding(const Mesh& mesh, const Point& point) {
  return collect_on_host<Cell>(
      "initial::search", Blocks(mesh.patches.size(), 64), [&](Index p, auto& found) {
        const Bounds patch = patch_bounds(mesh, p);
        if (patch.widened(0.01 * patch.longest_side()).squared_distance(point) > 0) return;
        for (Index c = mesh.patches.first_cell[p]; c < mesh.patches.first_cell[p + 1]; ++c) {
          if (cell_holds(mesh.dimension, corner_points(mesh.corners[c], mesh.positions), point))
            found.push_back({c});
        }
      });
}

}  // namespace rankine
