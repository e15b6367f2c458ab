#include "mesh/patch/plan/thread_plan.hpp"

#include <numeric>
#include <span>
#include "accel/reducers.hpp"
#include "accel/system/host_loops.hpp"

namespace rankine {
namespace {

using CornerSlots = std::span<const std::uint16_t>;

/// Gives each slot a colour. A step along a cell's first, second or third axis adds 1, 2 or 4 to
/// the colour.
std::vector<int> colour_slots(CornerSlots corner_slots, int corners, std::size_t slots) {
  std::vector<int> colours(slots, -1);
  for (std::size_t first = 0; first < corner_slots.size(); first += corners) {
    const CornerSlots cell = corner_slots.subspan(first, corners);
    int base = 0;
    for (int k = 0; k < corners; ++k) {
      if (colours[cell[k]] >= 0)
        base = colours[cell[k]] + bank_count - static_cast<int>(by_axes(k));
    }
    for (int k = 0; k < corners; ++k) {
      if (colours[cell[k]] < 0)
        colours[cell[k]] = (base + static_cast<int>(by_axes(k))) % bank_count;
    }
  }
  return colours;
}

/// Gives each slot a row of scratch memory in the bank of its colour, or in the next bank with a
/// free row if that one is full.
std::vector<int> assign_rows(const std::vector<int>& colours, int row_cap) {
  std::array<int, bank_count> used{};
  std::vector<int> rows = colours;
  for (int& bank : rows) {
    while (used[bank] * bank_count >= row_cap) bank = (bank + 1) % bank_count;
    bank += used[bank]++ * bank_count;
  }
  return rows;
}

/// Returns the offset of each slot's first term. Each colour's terms start at the beginning of its
/// bank, or as near to it as the terms of the other colours allow.
std::vector<int> assign_offsets(const std::vector<int>& colours, const std::vector<int>& terms,
                                int capacity, int term_chunks) {
  // These positions count through all of bank 0, then all of bank 1, and so on.
  std::array<int, bank_count> next{};
  for (std::size_t s = 0; s < terms.size(); ++s) next[colours[s]] += terms[s];
  const int depth = capacity / bank_count;
  int remaining = std::reduce(terms.begin(), terms.end());
  for (int bank = 0, end = 0; bank < bank_count; ++bank) {
    const int own = next[bank];
    next[bank] = std::clamp(bank * depth, end, capacity - remaining);
    end = next[bank] + own;
    remaining -= own;
  }
  std::vector<int> offsets(terms.size());
  for (std::size_t s = 0; s < terms.size(); ++s) {
    int& first = next[colours[s]];
    offsets[s] = first % depth * term_chunks * bank_count + first / depth;
    first += terms[s];
  }
  return offsets;
}

/// Orders the slots by descending number of terms. Slots with equal numbers cycle through the
/// colours.
std::vector<int> order_sums(const std::vector<int>& colours, const std::vector<int>& terms) {
  std::vector<int> order(terms.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<int> keys(terms.size());
  std::vector<std::array<int, bank_count>> seen_counts(std::ranges::max(terms) + 1);
  for (const int s : order)
    keys[s] = seen_counts[terms[s]][colours[s]]++ * bank_count + colours[s] - (terms[s] << 16);
  std::ranges::sort(order, {}, [&](int s) { return keys[s]; });
  return order;
}

}  // namespace

ThreadPlan::ThreadPlan(const Mesh& mesh, const std::vector<Patch>& patches, int term_chunks)
    : threads(std::max(mesh.patches.most_cells,
                       (mesh.patches.most_slots + slots_per_thread - 1) / slots_per_thread)),
      stride(mesh.patches.most_slots),
      loads(patches.size() * stride),
      runs(loads.size()),
      sum_of_slot(mesh.patches.slot_nodes.size()),
      corner_rows(mesh.patches.corner_slots.size()),
      corner_offsets(corner_rows.size()) {
  const PatchLayout& layout = mesh.patches;
  const int corners = corner_count(mesh.dimension);
  const int row_cap = std::max(stride, most_slots_of(layout.most_cells));
  const int term_capacity =
      (layout.most_cells * corners + bank_count - 1) / bank_count * bank_count;
  offset_count = term_capacity * term_chunks;

  const auto plan_patch = [&](std::size_t p, Max<int>& most_rows) {
    const Patch& patch = patches[p];
    const Node* const nodes = &layout.slot_nodes[patch.first_slot];
    Index corner = patch.first_cell * corners;
    const CornerSlots corner_slots(&layout.corner_slots[corner], patch.cells * corners);
    std::vector<int> terms(patch.slots);
    for (const int slot : corner_slots) ++terms[slot];
    const std::vector<int> colours = colour_slots(corner_slots, corners, terms.size());
    const std::vector<int> rows = assign_rows(colours, row_cap);
    const std::vector<int> order = order_sums(colours, terms);
    std::vector<int> offsets = assign_offsets(colours, terms, term_capacity, term_chunks);

    most_rows.add(std::ranges::max(rows) + 1);
    std::fill_n(&runs[p * stride], stride, TermRun());
    std::fill_n(&loads[p * stride], stride, NodeLoad{nodes[0], -1, false});
    for (int s = 0; s < patch.slots; ++s) {
      const auto has_node = [&](const Range& range) { return range.contains(nodes[s].index); };
      loads[p * stride + s] = {nodes[s], rows[s], std::ranges::any_of(patch.new_nodes, has_node)};
      runs[p * stride + s] = {offsets[order[s]], terms[order[s]]};
      sum_of_slot[patch.first_slot + order[s]] = patch.first_slot + s;
    }
    // In the order of the nodes, a wave's loads touch few cache lines.
    std::ranges::sort(std::span(&loads[p * stride], terms.size()), {}, &NodeLoad::node);
    for (const int slot : corner_slots) {
      corner_rows[corner] = rows[slot];
      corner_offsets[corner++] = offsets[slot];
      offsets[slot] = next_offset(offsets[slot], offset_count, term_chunks);
    }
  };
  row_count = std::max(
      reduce_on_host<Max<int>>("patches::plan", Blocks(patches.size(), 64), plan_patch).value(), 0);
}

}  // namespace rankine
