// Cell geometry for set-up and output: on the host, in double, in either dimension.
#pragma once

#include <array>

#include "hydro/physics/volume.hpp"
#include "mesh/mesh.hpp"
#include "mesh/search/bounds.hpp"

namespace rankine {

/// A node is on the axis of symmetry if its radius is below this share of its cell's.
inline constexpr double axis_tolerance = 1e-9;

using CornerPoints = std::array<Point, max_corners>;

template <class Positions>
CornerPoints corner_points(const Corners& corners, const Positions& positions) {
  CornerPoints points;
  for (int k = 0; k < max_corners; ++k)
    points[k] = vector_cast<double>(positions[corners[k].index]);
  return points;
}

/// The mean of the cell's distinct nodes, which are at these points.
Point cell_centre(int dimension, const Corners& corners, const CornerPoints& points);

/// The volume is negative if the cell is inside out.
double cell_volume(int dimension, const CornerPoints& cell);

/// The centre of the material's volume.
Point centroid(Geometry geometry, const CornerPoints& cell);

/// The share of a cell's mass that each of its corners has.
std::array<double, max_corners> mass_shares(Geometry geometry, const CornerPoints& cell);

/// The thickness h of docs/scheme.md, which is the length that limits the time step.
double cell_thickness(int dimension, const CornerPoints& cell);

/// G:H/V² − d, which is 0 on a parallelepiped, 1 on a triangle, and grows as a cell folds.
double cell_distortion(int dimension, const CornerPoints& cell);

/// Whether the point is in the cell or, to round-off, on its surface.
bool cell_holds(int dimension, const CornerPoints& cell, const Point& point);

/// The box that holds a patch's nodes at their initial positions.
Bounds patch_bounds(const Mesh& mesh, Index patch);

/// This rank's cells that hold the point in the initial mesh, in ascending order.
HostArray<Cell> cells_holding(const Mesh& mesh, const Point& point);

}  // namespace rankine
