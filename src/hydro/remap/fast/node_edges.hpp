// The edges along which the fast remap moves mass between the nodes.
#pragma once

#include "hydro/physics/cell_geometry.hpp"
#include "mesh/cell_tables.hpp"

namespace rankine::remap {

/// An edge's flux is the sum of its cells' fluxes along it. A term is 8 c + 2 f + s for flux number
/// f of cell c, where s is 1 if that flux is directed against the edge. This one is absent.
inline constexpr Index no_term = -1;

/// Each node's edges, in the order in which its cells first have them. An edge is directed from its
/// lower node to its higher one. The padding joins a node to itself by edge 0, which has no terms.
struct NodeEdges {
  Connectivity<Node, Index, batch_slice> other_ends;
  NumArray<Index> numbers;  ///< An edge's number has a minus sign at the node that it leaves.
  /// Each edge has half as many terms as a cell has corners. An edge with more cells is listed
  /// twice.
  NumArray<Index> terms;
};

/// The lists are padded to whole groups.
NodeEdges list_edges(const Queue& queue, Geometry geometry, const CornerNodes& corner_nodes,
                     const NodeCorners& node_corners, ItemRange<Node> nodes, int group);

}  // namespace rankine::remap
