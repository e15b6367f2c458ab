// The edges along which the fast remap moves mass between the nodes.
#pragma once

#include "hydro/physics/cell_geometry.hpp"
#include "mesh/exchange/ghost_cells.hpp"

namespace rankine::remap {

/// One of a node's edges.
struct NodeEdge {
  Node other_end;
  Index edge;  ///< It is directed from its lower node to its higher one.
};

/// An edge's flux is the sum of its cells' fluxes along it. A term is 8 c + 2 f + s for flux number
/// f of cell c, where s is 1 if that flux is directed against the edge. This one is absent.
inline constexpr Index no_term = -1;

struct EdgeLists {
  /// The last two arguments are those of a Topology.
  EdgeLists(Geometry geometry, const GhostedCells& ghosted, const Lists<Index>& node_corners);

  Lists<NodeEdge> at_nodes;
  /// Each edge has half as many terms as a cell has corners. An edge with more cells is listed
  /// twice. Edge 0 is at no node, and its terms are absent.
  HostArray<Index> terms;
};

}  // namespace rankine::remap
