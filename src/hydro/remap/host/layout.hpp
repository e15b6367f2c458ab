#pragma once

#include "hydro/problem.hpp"
#include "mesh/exchange/ghost_cells.hpp"
#include "mesh/lists.hpp"

namespace rankine::remap {

/// In place of a neighbour, an outer side has one of these, or `first_open_side` minus the index of
/// its Crossing.
inline constexpr Index closed_side = -1;  ///< Nothing crosses it.
inline constexpr Index free_side = -2;    ///< Material leaves through it, and nothing enters.
inline constexpr Index first_open_side = -3;

/// One of a node's edges.
struct NodeEdge {
  Node other_end;
  Index edge;  ///< It is directed from its lower node to its higher one.
};

/// An edge's flux is the sum of its cells' fluxes along it. A term is 8 c + 2 f + s for flux number
/// f of cell c, where s is 1 if that flux is directed against the edge. This one is absent.
inline constexpr Index no_term = -1;

/// The neighbours that a remap needs, on the host. One layer of ghost cells is enough for all of
/// them.
struct Layout {
  /// `conditions` has each outer face's. Collective.
  Layout(const Mesh& mesh, const Problem& problem, const std::vector<int>& conditions);

  GhostedCells ghosted;
  HaloPlan cell_halo;
  HaloPlan node_halo;
  HaloPlan copy_halo;  ///< From each periodic node's primary to its copies among the mesh's nodes.

  /// For each of this rank's nodes, c × max_corners + k of each corner there, in the global order.
  Lists<Index> node_corners;
  /// For side s of this rank's cell c, at s × cells + c, the side that it meets: c′ × max_corners +
  /// s′.
  HostArray<Index> neighbours;
  Lists<NodeEdge> node_edges;
  /// Each edge has half as many terms as a cell has corners. An edge with more cells is listed
  /// twice. Edge 0 is at no node, and its terms are absent.
  HostArray<Index> edge_terms;
  /// Only for rings: each corner's share of its cell's mass, at c × max_corners + k.
  HostArray<Real> corner_shares;

  std::vector<Cell> open_cells;  ///< Those with an outer side that is not closed.
  /// Whether each of this rank's nodes is on an outer face that is not a wall.
  std::vector<std::uint8_t> on_moving_boundary;
};

}  // namespace rankine::remap
