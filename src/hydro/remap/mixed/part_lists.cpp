#include "hydro/remap/mixed/part_lists.hpp"

#include <numeric>

#include "accel/filter.hpp"

namespace rankine::remap {

struct CountOwnParts {
  Mixtures mixtures;
  ArrayView<Index> counts;
  RANKINE_FUNCTION void operator()(Cell c) const {
    counts[c.index] = static_cast<Index>(mixtures[c].size());
  }
};

struct MostParts {
  ArrayView<const Index> counts;
  RANKINE_FUNCTION void operator()(Cell c, Max<Index>& most, Sum<Index>& total) const {
    most.add(counts[c.index]);
    total.add(counts[c.index]);
  }
};

struct IsMixed {
  Mixtures mixtures;
  RANKINE_FUNCTION bool operator()(Cell c) const { return !mixtures[c].empty(); }
};

/// Copies part number `round` of each border cell to the buffer, or from it.
struct MoveBorderPart {
  Mixtures mixtures;
  ArrayView<const Index> cells;
  ArrayView<MaterialPart> buffer;
  std::size_t round;
  bool to_buffer;

  RANKINE_FUNCTION void operator()(Index i) const {
    const std::span<MaterialPart> parts = mixtures[Cell{cells[i]}];
    if (round >= parts.size()) return;
    if (to_buffer) {
      buffer[i] = parts[round];
    } else {
      parts[round] = buffer[i];
    }
  }
};

namespace {

std::vector<Index> sent_then_received(const HaloPlan& plan) {
  std::vector<Index> cells = plan.sent;
  cells.insert(cells.end(), plan.received.begin(), plan.received.end());
  return cells;
}

/// The same plan, for an array that has only the elements of `sent_then_received`.
HaloPlan compacted(HaloPlan plan) {
  std::iota(plan.sent.begin(), plan.sent.end(), 0);
  std::iota(plan.received.begin(), plan.received.end(), static_cast<Index>(plan.sent.size()));
  return plan;
}

}  // namespace

PartLists::PartLists(const Communicator& comm, State& state, const Layout& layout)
    : comm_(comm),
      state_(state),
      counts_(state.queue, "remap::part_counts",
              static_cast<Index>(layout.ghosted.corners.size()) + 1),
      count_halo_(state.queue, comm, "remap::part_counts", layout.cell_halo),
      new_starts_(state.queue, "remap::part_starts", counts_.size()),
      new_parts_(state.queue, "remap::parts", 0),
      mixed_cells_(state.queue, "remap::mixed_cells", state.cells().size()),
      sent_count_(static_cast<Index>(layout.cell_halo.sent.size())),
      border_cells_(state.queue, "remap::border_cells", sent_then_received(layout.cell_halo)),
      border_parts_(state.queue, "remap::border_parts", border_cells_.size()),
      part_halo_(state.queue, comm, "remap::parts", compacted(layout.cell_halo)) {
  adopt();
}

void PartLists::adopt() {
  for_each(state_.queue, "remap::count_parts", state_.cells(),
           CountOwnParts{state_.mixtures(), counts_.write()});
  allocate();
  copy_own(state_.parts, new_parts_);
  accept();
  new_starts_ = NumArray<Index>(state_.queue, "remap::part_starts", counts_.size());
}

Mixtures PartLists::allocate() {
  count_halo_.synchronize(counts_);
  const auto [most, total] =
      reduce<Max<Index>, Sum<Index>>(state_.queue, "remap::most_parts",
                                     ItemRange<Cell>{counts_.size()}, MostParts{counts_.read()});
  most_parts_ = comm_.all_reduce(most).value();
  scan<Sum<Index>>("remap::part_starts", Scan::exclusive, counts_, new_starts_);
  check_scan_total(state_.queue, "remap::part_starts", new_starts_.data() + counts_.size() - 1,
                   total.value());
  if (total.value() > new_parts_.size())
    new_parts_ =
        NumArray<MaterialPart>(state_.queue, "remap::parts", total.value() + total.value() / 2);
  return {new_starts_.data(), new_parts_.data()};
}

void PartLists::accept() {
  std::swap(state_.part_starts, new_starts_);
  std::swap(state_.parts, new_parts_);
  mixed_count_ =
      filter("remap::mixed_cells", state_.cells(), IsMixed{state_.mixtures()}, mixed_cells_);
}

void PartLists::update_ghosts() {
  for (Index round = 0; round < most_parts_ && border_cells_.size() > 0; ++round) {
    MoveBorderPart move{state_.mixtures(), border_cells_.read(), border_parts_.write(),
                        static_cast<std::size_t>(round), true};
    for_each(state_.queue, "remap::pack_parts", Range(sent_count_), move);
    part_halo_.synchronize(border_parts_);
    move.to_buffer = false;
    for_each(state_.queue, "remap::unpack_parts", Range(sent_count_, border_cells_.size()), move);
  }
}

}  // namespace rankine::remap
