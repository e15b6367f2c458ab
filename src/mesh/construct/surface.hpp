// Divides the surface of a rank's cells into the boundary of the whole mesh and the borders with
// other ranks.
#pragma once

#include <vector>

#include "mesh/mesh.hpp"

namespace rankine {

/// A rank's cells, the nodes that their corners index, and the sides that meet no other on this
/// rank.
struct RankSurface {
  int dimension;
  std::span<const Corners> cells;
  std::span<const SlabNode> nodes;
  HostArray<CellSide> sides;
};

/// The sides of the surface that meet no side on any other rank either. Collective.
HostArray<CellSide> find_outer_faces(const Communicator& comm, const RankSurface& surface);

/// The other ranks that hold nodes of the surface. Collective.
std::vector<Neighbour> find_neighbours(const Communicator& comm, const RankSurface& surface);

}  // namespace rankine
