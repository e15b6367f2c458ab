// Finds the cell that holds a point, by walking from a cell near it.
#pragma once

#include "hydro/contact/positions.hpp"
#include "hydro/gauges/host/sites.hpp"

namespace rankine::gauges {

struct Location {
  Index cell = -1;      ///< It is -1 if the point was not found on this rank.
  Point coordinates{};  ///< Each is from -1 to 1.
  double miss = 0;      ///< How far the point is beyond a boundary, in those coordinates.
};

/// The value of a corner's shape function, or with `axis`, its derivative along that axis.
RANKINE_FUNCTION double shape_function(int dimension, std::size_t corner, const Point& coordinates,
                                       int axis = -1) {
  double product = 1;
  RANKINE_UNROLL
  for (int a = 0; a < 3; ++a) {
    const double sign = (by_axes(corner) >> a & 1) != 0 ? 0.5 : -0.5;
    if (a < dimension) product *= a == axis ? sign : 0.5 + sign * coordinates[a];
    if (a >= dimension && (a == axis || sign > 0)) product = 0;
  }
  return product;
}

using CellPoints = std::array<Point, max_corners>;

RANKINE_FUNCTION Point interpolate(int dimension, const CellPoints& values,
                                   const Point& coordinates, int axis = -1) {
  Point sum{};
  RANKINE_UNROLL
  for (std::size_t k = 0; k < max_corners; ++k)
    sum = madd(shape_function(dimension, k, coordinates, axis), values[k] - values[0], sum);
  return axis < 0 ? sum + values[0] : sum;
}

struct Locator {
  int dimension;
  FieldView<Cell, const Corners> corners;
  ArrayView<const Index> across;
  contact::Positions x;
  /// The rows are the periodic translations, and the vectors that count them in a displacement.
  Matrix3<double> translations, counters;

  RANKINE_FUNCTION CellPoints points(Index cell) const {
    CellPoints found;
    RANKINE_UNROLL
    for (int k = 0; k < max_corners; ++k) found[k] = x(corners[Cell{cell}][k]);
    return found;
  }

  /// The periodic image of the point that is nearest to another.
  RANKINE_FUNCTION Point image_near(const Point& point, const Point& other) const {
    const Point counts = counters * (other - point);
    return point +
           Point{std::rint(counts.x), std::rint(counts.y), std::rint(counts.z)} * translations;
  }

  /// Inverts the cell's map by Newton's method. The map of a distorted cell folds just outside it,
  /// so each step starts inside. For a point outside, only the direction is right.
  RANKINE_FUNCTION Point coordinates_of(const Point& point, Index cell) const {
    CellPoints offsets = points(cell);
    const Point goal = image_near(point, interpolate(dimension, offsets, {}));
    RANKINE_UNROLL
    for (Point& offset : offsets) offset -= goal;
    Point at{};
    Point estimate{};
    RANKINE_KEEP_ROLLED
    for (int iteration = 0; iteration < 12; ++iteration) {
      const Matrix3<double> tangents{
          interpolate(dimension, offsets, at, 0), interpolate(dimension, offsets, at, 1),
          dimension == 3 ? interpolate(dimension, offsets, at, 2) : Point{0, 0, 1}};
      if (!(determinant(tangents) > 0)) {
        at = 0.75 * at;
        continue;
      }
      estimate = at - interpolate(dimension, offsets, at) * inverse(tangents);
      const auto inside = [](double value) { return lesser(greater(value, -1.0), 1.0); };
      const Point next{inside(estimate.x), inside(estimate.y), inside(estimate.z)};
      if (dot(next - at, next - at) < 1e-16) break;
      at = next;
    }
    return estimate;
  }

  RANKINE_FUNCTION Location walk(const Point& point, Index cell, bool is_fixed) const {
    constexpr double round_off = 1e-10;
    for (int step = 0; step < 64; ++step) {
      Location here{cell, coordinates_of(point, cell)};
      double farthest = round_off;
      Index next = -1;
      RANKINE_UNROLL
      for (int axis = 0; axis < 3; ++axis) {
        const double beyond = std::abs(here.coordinates[axis]) - 1;
        if (!(beyond > round_off)) continue;
        const Index other =
            across[cell * max_sides + 2 * axis + (here.coordinates[axis] > 0 ? 1 : 0)];
        if (other >= 0 && beyond > farthest) farthest = beyond, next = other;
        const double allowed = other == wall_beyond                  ? 1
                               : other == opening_beyond && is_fixed ? 2
                                                                     : 0;
        if (beyond > allowed) here.cell = -1;
        here.miss = greater(beyond, here.miss);
        here.coordinates[axis] = here.coordinates[axis] > 0 ? 1 : -1;
      }
      if (next < 0) return here;
      cell = next;
    }
    return {};
  }
};

}  // namespace rankine::gauges
