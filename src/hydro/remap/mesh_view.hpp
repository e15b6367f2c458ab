#pragma once

#include "hydro/boundary/beyond.hpp"
#include "hydro/physics/cell_geometry.hpp"
#include "mesh/cell_tables.hpp"
#include "mesh/field.hpp"

namespace rankine::remap {

using NodeVectors = FieldView<Node, const Real3>;

/// The adjacencies that the remap's kernels take from the Topology. Here a cell's corner is named
/// by its `axes`, in which bit a says whether it is on the high side along the cell's axis a.
template <Geometry G>
struct MeshView {
  static constexpr int corners = corners_in<G>;
  static constexpr int sides = 2 * dimension_of<G>;

  CornerNodes corner_nodes;
  CellTable across;
  NodeCorners node_corners;
  FieldView<Cell, const std::array<Real, 4>> ring_shares;

  /// The nodes at one corner of a batch of consecutive cells.
  template <class T>
  RANKINE_FUNCTION Batch<T> nodes(const Batch<T>& cells, unsigned axes) const {
    return cells.look_up(corner_nodes[by_axes(axes)]);
  }
  RANKINE_FUNCTION Index node(Index cell, unsigned axes) const {
    return corner_nodes[by_axes(axes)][cell];
  }

  /// The share of its cell's mass that corner k has.
  RANKINE_FUNCTION Real share(Index cell, int k) const {
    return G == Geometry::axisymmetric ? ring_shares[Cell{cell}][k] : Real(1.0 / corners);
  }
};

}  // namespace rankine::remap
