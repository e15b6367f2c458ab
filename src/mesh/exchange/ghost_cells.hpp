#pragma once

#include <vector>

#include "mesh/exchange/halo_plan.hpp"
#include "mesh/lists.hpp"
#include "mesh/mesh.hpp"

namespace rankine {

/// An item that is another one moved across a periodic boundary.
struct ShiftedItem {
  Index item;
  Point shift;
};

/// The owning rank and the global number of each item of one kind. A shifted item has those of its
/// source.
struct Ownership {
  HostArray<int> owners;
  HostArray<GlobalId> numbers;
  std::vector<ShiftedItem> shifted{};  ///< In ascending order.
  GlobalId first_owned = -1;  ///< The number of the first, if the owned items come first in order.
};

/// Sets the owner of each item from its number, given the first number that each rank owns.
/// Collective.
void find_owners(const Communicator& comm, GlobalId first_owned, Ownership& items);

/// The plan that copies each item's value from its owner. It serves the items that another rank
/// owns and the shifted ones, or else the `wanted` ones. Collective.
HaloPlan plan_from_owners(const Communicator& comm, const Ownership& items);
HaloPlan plan_from_owners(const Communicator& comm, const Ownership& items,
                          std::vector<Index> wanted);

/// A rank's cells and nodes, followed by the other cells that share a node with them, and by those
/// cells' further nodes. The other cells are those of other ranks, and periodic images.
struct GhostedCells {
  /// Collective.
  explicit GhostedCells(const Mesh& mesh);

  Ownership cells;
  Ownership nodes;
  HostArray<Corners> corners;
  HostArray<Point> positions;
  std::vector<LatticeOffset> ghost_offsets;  ///< From its source to each ghost cell.
};

}  // namespace rankine
