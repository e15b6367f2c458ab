#pragma once

#include "hydro/state/state.hpp"
#include "mesh/topology.hpp"

namespace rankine::remap {

/// Builds a state's lists of material parts anew in each remap, and keeps those of the ghost cells.
/// Memory and time follow the number of mixed cells. Everything is collective.
class PartLists {
 public:
  /// Gives the state's lists, which came from the host, room for the ghosts.
  PartLists(Topology& topology, State& state);

  /// Copies the parts of the ghost cells from their owners.
  void update_ghosts(const State& state);

  // New lists are made in these three steps.

  /// The caller sets the number of parts of each cell that will be mixed.
  FieldView<Cell, Index> start_counting() const;
  /// Makes room for the new parts, which the caller fills.
  Mixtures allocate();
  void hand_to(State& state);

 private:
  Communicator comm_;
  Field<Cell, Index> counts_;  ///< There is one more than there are cells, and the last is zero.
  Halo<Index> count_halo_;
  NumArray<Index> new_starts_;
  NumArray<MaterialPart> new_parts_;
  Index most_new_parts_ = 0;

  // The cells that are sent, then those that are received, and one part of each on its way.
  Index sent_count_;
  NumArray<Index> border_cells_;
  NumArray<MaterialPart> border_parts_;
  Halo<MaterialPart> part_halo_;
};

}  // namespace rankine::remap
