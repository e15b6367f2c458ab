// Finds the cell that holds a point, by walking from the cell that held it before. A walk that
// leaves one rank goes on at the next, so it takes the same cells on any number of ranks.
#pragma once

#include "hydro/boundary/beyond.hpp"
#include "hydro/observe/gauges/host/sites.hpp"
#include "hydro/state/positions.hpp"
#include "mesh/cell_tables.hpp"

namespace rankine::gauges {

/// A cell anywhere in the mesh, moved by some periodic translations.
struct CellImage {
  GlobalId cell;  ///< Its global number.
  LatticeOffset offset;
};

/// A gauge at a point. Only the rank that has its cell keeps it up to date.
struct Probe {
  Point point;
  bool is_fixed;
  CellImage holder;     ///< Its cell is -1 while no material is at the point.
  Point coordinates{};  ///< Those of the point in that cell, each from -1 to 1.

  int steps = -1;         ///< The steps of its present walk, or -1 between walks.
  CellImage landmark{};   ///< A cell that the walk has passed, and must not come back to.
  bool has_left = false;  ///< Whether it has left this rank, and the others have yet to learn that.
};

/// In 2D the last four repeat the first.
using CellPoints = std::array<Point, max_corners>;

RANKINE_FUNCTION Point interpolate(const CellPoints& values, const Point& coordinates) {
  const auto modes = to_modes(values);
  return (modes[0] + PointInCell<double, max_corners, double>(modes, coordinates).offset) /
         double{max_corners};
}

struct Locator {
  int dimension;
  CornerNodes corners;
  GlobalId first_cell;
  CellTable across;
  ArrayView<const CellImage> ghosts;  ///< The source of each ghost cell.
  Positions x;
  /// The rows are the periodic translations, and the vectors that count them in a displacement.
  Matrix3<double> translations, counters;

  RANKINE_FUNCTION CellPoints points(Index cell) const { return at_corners(x, cell); }
  template <class Values>
  RANKINE_FUNCTION CellPoints at_corners(const Values& values, Index cell) const {
    CellPoints found;
    RANKINE_UNROLL
    for (int k = 0; k < max_corners; ++k)
      found[k] =
          vector_cast<double>(values[corners(Cell{cell}, k & (corner_count(dimension) - 1))]);
    return found;
  }

  /// The index of the probe's cell, or -1 if this rank does not have that cell.
  RANKINE_FUNCTION Index cell_of(const Probe& probe) const {
    const GlobalId cell = probe.holder.cell - first_cell;
    return 0 <= cell && cell < across.cells ? static_cast<Index>(cell) : -1;
  }

  RANKINE_FUNCTION Point shift(const LatticeOffset& offset) const {
    return Point{1.0 * offset[0], 1.0 * offset[1], 1.0 * offset[2]} * translations;
  }

  /// The translations that take `other` nearest to the point.
  RANKINE_FUNCTION LatticeOffset offset_towards(const Point& point, const Point& other) const {
    const Point counts = counters * (point - other);
    return {static_cast<int>(std::rint(counts.x)), static_cast<int>(std::rint(counts.y)),
            static_cast<int>(std::rint(counts.z))};
  }

  /// The periodic image of the point that is nearest to another.
  RANKINE_FUNCTION Point image_near(const Point& point, const Point& other) const {
    return point - shift(offset_towards(point, other));
  }

  /// Inverts the cell's map by Newton's method. The map of a distorted cell folds just outside it,
  /// so each step starts inside. For a point outside, only the direction is right.
  RANKINE_FUNCTION Point coordinates_of(const Point& point, Index cell) const {
    CellPoints offsets = points(cell);
    RANKINE_UNROLL
    for (Point& offset : offsets) offset -= point;
    const auto modes = to_modes(offsets);
    Point at{};
    Point estimate{};
    RANKINE_KEEP_ROLLED
    for (int iteration = 0; iteration < 12; ++iteration) {
      const PointInCell<double, max_corners, double> here(modes, at);
      Matrix3<double> tangents = here.tangents;
      if (dimension == 2) tangents.z = {0, 0, 1};
      if (!(determinant(tangents) > 0)) {
        at = 0.75 * at;
        continue;
      }
      estimate = at - (modes[0] + here.offset) * inverse(tangents);
      const auto inside = [](double value) { return lesser(greater(value, -1.0), 1.0); };
      const Point next{inside(estimate.x), inside(estimate.y), inside(estimate.z)};
      if (dot(next - at, next - at) < 1e-16) break;
      at = next;
    }
    return estimate;
  }

  /// Takes the probe's walk as far as this rank's cells go.
  RANKINE_FUNCTION void walk(Probe& probe) const {
    constexpr int most_steps = 1 << 14;  // Only a point that is not finite could need more.
    for (Index cell = cell_of(probe); cell >= 0; cell = cell_of(probe)) {
      // Round a folded cell a walk may go in a circle. Brent's landmarks end it there.
      if ((probe.steps & (probe.steps - 1)) == 0) probe.landmark = probe.holder;
      const auto [next, is_outside] = place(probe, cell);
      const CellImage ahead = next < 0 ? probe.holder : image_of(next, probe.holder.offset);
      if (next < 0 || is_same(ahead, probe.landmark) || probe.steps == most_steps) {
        probe.steps = -1;
        if (!is_outside) return;
        probe.holder.cell = -1;
      } else {
        probe.holder = ahead;
        ++probe.steps;
      }
    }
    probe.has_left = true;
  }

  struct Verdict {
    Index
        next;  ///< The neighbour that the point is farthest into. It is negative if there is none.
    bool is_outside;  ///< Whether the point has left the material through one of the outer sides.
  };

  /// Gives the probe the coordinates in the cell that are nearest to its point.
  RANKINE_FUNCTION Verdict place(Probe& probe, Index cell) const {
    constexpr double round_off = 1e-10;
    probe.coordinates = coordinates_of(probe.point - shift(probe.holder.offset), cell);
    Verdict verdict{-1, false};
    double farthest = round_off;
    RANKINE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const double beyond = std::abs(probe.coordinates[axis]) - 1;
      if (!(beyond > round_off)) continue;
      const bool is_high = probe.coordinates[axis] > 0;
      const Index other = across[2 * axis + (is_high ? 1 : 0)][cell];
      if (other >= 0 && beyond > farthest)
        farthest = beyond, verdict.next = rankine::cell_of(other);
      if (other < 0 && beyond > reach_beyond(other, probe.is_fixed)) verdict.is_outside = true;
      probe.coordinates[axis] = is_high ? 1 : -1;
    }
    return verdict;
  }

  /// How far beyond an outer side a point still counts as in the cell, in halves of the cell.
  RANKINE_FUNCTION static double reach_beyond(Index side, bool is_fixed) {
    // Material leaves only through an opening, and not by the rounding of its positions.
    constexpr double rounding = sizeof(Real) == sizeof(double) ? 1e-6 : 1e-3;
    if (!is_fixed) return side <= free_side ? rounding : HUGE_VAL;
    // A wall's faces are chords of it, and an opening moves by up to a cell between two remaps.
    return side == wall_side ? 1 : side <= free_side ? 2 : 0;
  }

  /// `neighbour` is that of a cell that has the given offset.
  RANKINE_FUNCTION CellImage image_of(Index neighbour, const LatticeOffset& offset) const {
    if (neighbour < across.cells) return {first_cell + neighbour, offset};
    const CellImage& ghost = ghosts[neighbour - across.cells];
    return {
        ghost.cell,
        {offset[0] + ghost.offset[0], offset[1] + ghost.offset[1], offset[2] + ghost.offset[2]}};
  }

  RANKINE_FUNCTION static bool is_same(const CellImage& a, const CellImage& b) {
    return a.cell == b.cell && a.offset[0] == b.offset[0] && a.offset[1] == b.offset[1] &&
           a.offset[2] == b.offset[2];
  }
};

}  // namespace rankine::gauges
