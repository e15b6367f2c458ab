// How a CPU thread computes a patch: it takes one vector of cells at a time.
#pragma once

#include <algorithm>
#include <array>

#include "accel/simd/transpose.hpp"
#include "accel/teams.hpp"
#include "mesh/patch/kernel.hpp"
#include "mesh/patch/patches.hpp"

namespace rankine {

template <class Kernel>
using NodeInputs = std::array<Real4, (Kernel::node_inputs + 3) / 4>;

template <class Kernel>
std::size_t lane_scratch_bytes(const LaneView& view) {
  return view.most_slots * sizeof(NodeInputs<Kernel>);
}

/// The PatchCells of a CPU, with a cell in each vector lane. The loops that only move data are not
/// unrolled, since that would push the kernel out of the instruction cache.
template <class Kernel, class T = Real>
class CellLanes {
  static constexpr int corner_count = Kernel::corners;

 public:
  using Number = Lanes<T>;

  /// Collects the corner inputs of `used` cells from `first`. Spare lanes repeat the last cell.
  void gather(const LaneView& view, const NodeInputs<Kernel>* inputs, Cell first, int used) {
    first_ = first;
    used_ = used;
    slots_ = view.corner_slots + std::size_t{corner_count} * first.index;
    if (used < Number::count) {
      RANKINE_KEEP_ROLLED
      for (int i = 0; i < Number::count * corner_count; ++i) {
        padded_[i] = slots_[lesser(i / corner_count, used - 1) * corner_count + i % corner_count];
      }
      slots_ = padded_.data();
    }
    RANKINE_KEEP_ROLLED
    for (int k = 0; k < corner_count; ++k) {
      std::array<const Real4*, Number::count> rows{};
      for (int lane = 0; lane < Number::count; ++lane)
        rows[lane] = inputs[slots_[lane * corner_count + k]].data();
      RANKINE_UNROLL
      for (int first_input = 0; first_input < Kernel::node_inputs; first_input += 4) {
        const auto record =
            gather_records([&](int lane) -> const Real4& { return rows[lane][first_input / 4]; });
        // With a loop over its numbers, the compiler would keep the record in memory.
        const auto keep = [&](int n, Number value) {
          if (first_input + n < Kernel::node_inputs) corners_[k][first_input + n] = value;
        };
        keep(0, record.vector.x);
        keep(1, record.vector.y);
        keep(2, record.vector.z);
        keep(3, record.scalar);
      }
    }
  }

  template <class Element>
  Number load(const FieldView<Cell, Element>& field) const {
    return Number::load(&field[first_], used_);
  }

  void store(const FieldView<Cell, Real>& field, Number value) const {
    value.store(&field[first_], used_);
  }

  template <int Count>
  std::array<const Number*, corner_count> corner_inputs(int first) const {
    std::array<const Number*, corner_count> at_corners{};
    RANKINE_UNROLL
    for (int k = 0; k < corner_count; ++k) at_corners[k] = &corners_[k][first];
    return at_corners;
  }

  void release_inputs() const {}

  /// A CPU foresees a stream by itself.
  template <class... Fields>
  void expect(const Fields&...) const {}
  template <std::size_t Count>
  void expect_cache(const Real*) const {}

  /// The numbers of one vector of cells are adjacent, so that a pass reads and writes one stream.
  template <std::size_t Count>
  void write_cache(Real* memory, const std::array<Number, Count>& numbers) const {
    Real* const own = memory + Count * first_.index;
    if (used_ < Number::count) return write_part(std::array(numbers), own, used_);
    RANKINE_UNROLL
    for (std::size_t n = 0; n < Count; ++n) numbers[n].store(own + n * Number::count);
  }

  /// Reads each number only where it is used, so that the compiler need not spill it to the stack.
  struct CachedNumbers {
    const Real* numbers;
    Number operator[](std::size_t n) const { return Number::load(numbers + n * Number::count); }
  };
  template <std::size_t Count>
  CachedNumbers read_cache(const Real* memory) const {
    const Real* const own = memory + Count * first_.index;
    constexpr std::size_t size = Count * Number::count;
    RANKINE_UNROLL
    for (std::size_t n = 0; n < size; n += 64 / sizeof(Real)) __builtin_prefetch(own + size + n);
    return {used_ < Number::count ? read_part<Count>(own) : own};
  }

  void add_at_corner(int k, const Vector4<Number>& term) { store_records(term, terms_[k].data()); }

  void sum_terms(Real4* slot_sums) const {
    RANKINE_KEEP_ROLLED
    for (int lane = 0; lane < used_; ++lane) {
      RANKINE_UNROLL
      for (int k = 0; k < corner_count; ++k)
        add_record(slot_sums[slots_[lane * corner_count + k]], terms_[k][lane]);
    }
  }

 private:
  template <std::size_t Count>
  __attribute__((noinline, cold)) static void write_part(const std::array<Number, Count>& numbers,
                                                         Real* own, int used) {
    for (std::size_t n = 0; n < Count; ++n) numbers[n].store(own + n * used, used);
  }
  template <std::size_t Count>
  __attribute__((noinline, cold)) const Real* read_part(const Real* own) const {
    thread_local std::array<Real, Count * Number::count> widened;
    for (std::size_t n = 0; n < Count; ++n)
      Number::load(own + n * used_, used_).store(&widened[n * Number::count]);
    return widened.data();
  }
  std::array<std::array<Number, Kernel::node_inputs>, corner_count> corners_;
  std::array<std::array<Real4, Number::count>, corner_count> terms_;
  std::array<std::uint16_t, std::size_t{Number::count} * corner_count> padded_;
  const std::uint16_t* slots_;
  Cell first_;
  int used_;
};

template <class Kernel>
__attribute__((flatten, noinline)) void run_by_lanes(const SerialTeam& team, const LaneView& view,
                                                     const Patch patch, Index number,
                                                     const Kernel& shared_kernel,
                                                     const PatchOutput& output) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): no store can change a copy.
  const Kernel kernel = shared_kernel;
  using Number = Lanes<Real>;
  static_assert(PatchKernel<Kernel, CellLanes<Kernel>>);
  CellLanes<Kernel> cells;
  constexpr bool sums = Kernel::sums_at_nodes;

  auto* const inputs = reinterpret_cast<NodeInputs<Kernel>*>(team.scratch);
  for (int slot = 0; slot < patch.slots; ++slot) {
    const auto found = kernel.read_node(view.slot_nodes[patch.first_slot + slot]);
    RANKINE_UNROLL
    for (int n = 0; n < Kernel::node_inputs; ++n) inputs[slot][n / 4][n % 4] = found[n];
  }
  for (const Range& nodes : patch.new_nodes) {
    for (Index n = 0; n < nodes.size(); ++n)
      kernel.update_node(Node{nodes[n]}, kernel.read_node(Node{nodes[n]}));
  }
  if constexpr (sums) std::fill_n(output.slot_sums + patch.first_slot, patch.slots, Real4{});

  Number largest(0);
  Index upcoming = patch.first_slot + patch.slots;
  for (int done = 0; done < patch.cells; done += Number::count) {
    // The next patch's nodes are prefetched while this patch is computed.
    const Index end = lesser(upcoming + 2 * Number::count, view.slot_count);
    for (; upcoming < end; ++upcoming) {
      kernel.prefetch_node(view.slot_nodes[upcoming]);
      if (sums) prefetch(output.slot_sums[upcoming]);
    }

    cells.gather(view, inputs, {patch.first_cell + done},
                 lesser(patch.cells - done, Number::count));
    largest = greater(kernel(cells, kernel.read_cells(cells)), largest);
    if constexpr (sums) cells.sum_terms(output.slot_sums + patch.first_slot);
  }

  if constexpr (sums) {
    std::array<Real, Number::count> lanes{};
    largest.store(lanes.data());
    output.maxima[number] = std::ranges::max(lanes);
  }
}

}  // namespace rankine
