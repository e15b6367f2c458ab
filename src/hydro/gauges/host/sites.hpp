// Where the gauges are on the initial mesh, and what they record.
#pragma once

#include <string>
#include <vector>

#include "hydro/problem.hpp"
#include "mesh/mesh.hpp"

namespace rankine {

struct GaugeRow {
  GlobalId cycle;
  double time;
  std::vector<double> values;  ///< They are NaN for a point that has no material.
};

/// The names of a row's values.
std::vector<std::string> gauge_columns(const std::vector<Gauge>& gauges, int dimension);

/// Throws if a gauge's point is outside the mesh, or its group has no outer faces. Collective.
void check_gauges(const Mesh& mesh, const Problem& problem);

struct GaugeSite {
  Index cell;  ///< The lowest cell that holds the point, or -1 if another rank has that cell.
  Point
      inside;  ///< A point that is a little way into that cell, so that no face passes through it.
};

/// Collective.
GaugeSite locate_gauge(const Mesh& mesh, const Gauge& gauge);

/// In place of a neighbour, a cell's side has one of these.
inline constexpr Index wall_beyond = -1;  ///< A point just beyond it counts as in the cell.
inline constexpr Index opening_beyond =
    -2;  ///< So does a fixed point, since an Eulerian mesh soon returns.
inline constexpr Index nothing_beyond =
    -3;  ///< It is a free surface, or another rank has the neighbour.

/// At c × max_sides + s, the cell on this rank that is across side s of cell c. `conditions` has
/// each outer face's.
HostArray<Index> cells_across(const Mesh& mesh, const Problem& problem,
                              const std::vector<int>& conditions);

}  // namespace rankine
