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

/// In place of a neighbour, a cell's side has one of these.
enum Beyond : Index {
  wall_beyond = -1,
  opening_beyond = -2,  ///< Material crosses the side, and the mesh soon returns to its place.
  nothing_beyond = -3,  ///< The side is a surface of the material, and moves with it.
};

/// A cell anywhere in the mesh, moved by some periodic translations.
struct CellImage {
  GlobalId cell;  ///< Its global number.
  LatticeOffset offset;
};

/// What a point meets when it leaves one of this rank's cells.
struct CellsAcross {
  /// `conditions` has each outer face's. Collective.
  CellsAcross(const Mesh& mesh, const Problem& problem, const std::vector<int>& conditions);

  /// At c × max_sides + s, what is across side s of cell c: one of this rank's cells, a Beyond, or
  /// the number of this rank's cells plus an index into `ghosts`.
  HostArray<Index> sides;
  std::vector<CellImage> ghosts;  ///< The other ranks' cells, and the periodic images.
};

}  // namespace rankine
