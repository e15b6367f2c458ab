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
  GlobalId cell;  ///< The global number of the first cell that holds the point.
  Point point;    ///< The gauge's own, or else the nearest on a curved surface's faces.
  Point inside;   ///< It is a little way into the cell, so that no face passes through it.
};

/// Collective.
GaugeSite locate_gauge(const Mesh& mesh, const Problem& problem, const Gauge& gauge);

}  // namespace rankine
