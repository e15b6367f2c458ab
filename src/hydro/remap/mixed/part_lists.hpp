#pragma once

#include "hydro/remap/mesh_view.hpp"
#include "hydro/state/state.hpp"
#include "mesh/exchange/halo.hpp"

namespace rankine::remap {

/// Keeps the state's lists of material parts, which a remap builds anew, and those of the ghost
/// cells. Memory and time follow the number of mixed cells. Everything is collective.
class PartLists {
 public:
  PartLists(const Communicator& comm, State& state, const Layout& layout);

  /// This rank's mixed cells.
  ArrayView<const Cell> mixed_cells() const {
    return {mixed_cells_.data(), static_cast<std::size_t>(mixed_count_)};
  }

  /// Takes over the state's lists, which came from the host, and gives them room for the ghosts.
  void adopt();

  /// Copies the parts of the ghost cells from their owners.
  void update_ghosts();

  /// The caller sets these for the cells that are or will be mixed, and then calls `allocate`.
  const NumArray<Index>& new_counts() const { return counts_; }
  /// Makes room for the new parts. The state keeps the old ones until `accept`.
  Mixtures allocate();
  void accept();

 private:
  Communicator comm_;
  State& state_;
  NumArray<Index> counts_;  ///< There is one more than there are cells, and the last is zero.
  Halo<Index> count_halo_;
  NumArray<Index> new_starts_;
  NumArray<MaterialPart> new_parts_;
  NumArray<Cell> mixed_cells_;
  Index mixed_count_ = 0;
  Index most_parts_ = 0;  ///< The most that any cell on any rank has.

  // The cells that are sent, then those that are received, and one part of each on its way.
  Index sent_count_;
  NumArray<Index> border_cells_;
  NumArray<MaterialPart> border_parts_;
  Halo<MaterialPart> part_halo_;
};

}  // namespace rankine::remap
