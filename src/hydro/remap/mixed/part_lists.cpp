#include "hydro/remap/mixed/part_lists.hpp"

#include <numeric>

#include "accel/scan.hpp"

namespace rankine::remap {

struct CountOwnParts {
  Mixtures mixtures;
  FieldView<Cell, Index> counts;
  RANKINE_FUNCTION void operator()(Cell c) const {
    counts[c] = static_cast<Index>(mixtures[c].size());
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

PartLists::PartLists(Topology& topology, State& state)
    : comm_(topology.mesh().comm),
      counts_(state.queue, "remap::part_counts", topology.all<Cell>().size() + 1),
      count_halo_(state.queue, comm_, "remap::part_counts", topology.ghosts<Cell>().plan),
      new_starts_(state.queue, "remap::part_starts", counts_.size()),
      new_parts_(state.queue, "remap::parts", 0),
      sent_count_(static_cast<Index>(topology.ghosts<Cell>().plan.sent.size())),
      border_cells_(state.queue, "remap::border_cells",
                    sent_then_received(topology.ghosts<Cell>().plan)),
      border_parts_(state.queue, "remap::border_parts", border_cells_.size()),
      part_halo_(state.queue, comm_, "remap::parts", compacted(topology.ghosts<Cell>().plan)) {
  for_each(state.queue, "remap::count_parts", state.cells(),
           CountOwnParts{state.mixtures(), start_counting()});
  allocate();
  copy_own(state.parts, new_parts_);
  hand_to(state);
  new_starts_ = NumArray<Index>(state.queue, "remap::part_starts", counts_.size());
}

FieldView<Cell, Index> PartLists::start_counting() const {
  zero_bytes(counts_.queue(), counts_.data(), counts_.size() * sizeof(Index));
  return counts_.write();
}

Mixtures PartLists::allocate() {
  const Queue& queue = counts_.queue();
  count_halo_.synchronize(counts_);
  const auto counts = counts_.read();
  const auto [most, total] = reduce<Max<Index>, Sum<Index>>(
      queue, "remap::most_parts", ItemRange<Cell>{counts_.size()},
      KOKKOS_LAMBDA(Cell c, Max<Index> & max, Sum<Index> & sum) {
        max.add(counts[c]), sum.add(counts[c]);
      });
  most_new_parts_ = comm_.all_reduce(most).value();
  scan<Sum<Index>>("remap::part_starts", Scan::exclusive, counts_, new_starts_);
  check_scan_total(queue, "remap::part_starts", new_starts_.data() + counts_.size() - 1,
                   total.value());
  if (total.value() > new_parts_.size())
    new_parts_ = NumArray<MaterialPart>(queue, "remap::parts", total.value() + total.value() / 2);
  return {new_starts_.read(), new_parts_.write()};
}

void PartLists::hand_to(State& state) {
  std::swap(state.part_starts, new_starts_);
  std::swap(state.parts, new_parts_);
  state.most_parts = most_new_parts_;
  state.find_mixed_cells();
}

// Each round sends one part of every border cell.
void PartLists::update_ghosts(const State& state) {
  const Mixtures mixtures = state.mixtures();
  const auto cells = border_cells_.read();
  const auto buffer = border_parts_.write();
  for (Index round = 0; round < state.most_parts && cells.size() > 0; ++round) {
    for_each(
        state.queue, "remap::pack_parts", Range(sent_count_), KOKKOS_LAMBDA(Index i) {
          const std::span<MaterialPart> parts = mixtures[Cell{cells[i]}];
          if (round < static_cast<Index>(parts.size())) buffer[i] = parts[round];
        });
    part_halo_.synchronize(border_parts_);
    for_each(
        state.queue, "remap::unpack_parts", Range(sent_count_, cells.size()),
        KOKKOS_LAMBDA(Index i) {
          const std::span<MaterialPart> parts = mixtures[Cell{cells[i]}];
          if (round < static_cast<Index>(parts.size())) parts[round] = buffer[i];
        });
  }
}

}  // namespace rankine::remap
