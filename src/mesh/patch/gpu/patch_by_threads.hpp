// How a GPU team computes a patch: it has a thread for each cell.
#pragma once

#include <array>

#include "mesh/patch/gpu/slot_sums.hpp"
#include "mesh/patch/kernel.hpp"

namespace rankine {

/// The PatchCells of a GPU. A thread computes one cell, and loads and sums a few slots. Spare
/// threads repeat the last cell, so that all threads reach every barrier, but they store nothing.
///
/// `Scarce` says that scratch memory is scarce, as on AMD. The inputs and the terms then pass
/// through it a part at a time.
template <class Team, class Kernel, bool Scarce>
class CellThread {
  static constexpr int corner_count = Kernel::corners;
  using Scratch = ThreadScratch<Kernel, Scarce>;
  using Chunk = ScratchChunk<Scarce>;
  using OwnValues = typename Scratch::OwnValues;
  using Indices = PackedIndices<corner_count>;
  using Inputs = decltype(std::declval<Kernel>().read_node(Node{}));
  static constexpr int width = Chunk::width;
  static constexpr int fetched_slots = Scarce ? 0 : 2;  // Few patches need a third slot.

 public:
  using Number = Real;

  /// Starts all reads of main memory at once. Few teams fit a multiprocessor, so there is little
  /// other work to hide their latency.
  RANKINE_FUNCTION CellThread(const Team& team, const ThreadView& view, const Kernel& kernel,
                              Index number)
      : team_(team), view_(view), kernel_(kernel), first_(number * view.stride) {
    const Patch patch = view.patches[number];
    const Cell cell{patch.first_cell + lesser(team.thread(), patch.cells - 1)};
    first_slot_ = patch.first_slot;
    RANKINE_UNROLL
    for (int i = 0; i < fetched_slots; ++i) loads_[i] = load_of(i);
    if (!Scarce) read_runs();
    rows_ = reinterpret_cast<const Indices*>(view.corner_rows)[cell.index];
    if (!Scarce)
      own_.output.offsets = reinterpret_cast<const Indices*>(view.corner_offsets)[cell.index];
    own_.output.cell = team.thread() < patch.cells ? cell : Cell{-1};

    RANKINE_UNROLL
    for (int i = 0; i < fetched_slots; ++i) fetched_[i] = kernel.read_node(loads_[i].node());
    own_.inputs = kernel.read_cells(CellReader{cell, view.cell_count});
    prefetch_later_plan(number);
  }

  /// Moves the values that have been read into scratch memory, updates the patch's new nodes, and
  /// returns the cell's inputs.
  RANKINE_FUNCTION const auto& stage() {
    if (Scarce) {
      for_each_slot([&](const NodeLoad& load, const Inputs& inputs) {
        if (load.is_new()) kernel_.update_node(load.node(), inputs);
      });
      return own_.inputs;
    }
    first_slot_in_scratch() = first_slot_;
    OwnValues& own = own_in_scratch();
    // The compiler would copy the whole struct byte by byte.
    own.inputs = own_.inputs;
    own.output.offsets = own_.output.offsets;
    own.output.cell = own_.output.cell;
    RANKINE_UNROLL
    for (int i = 0; i < slots_per_thread; ++i) own.output.runs[i] = own_.output.runs[i];
    stage_inputs(0);
    return own.inputs;
  }

  template <class T>
  RANKINE_FUNCTION std::remove_const_t<T> load(const FieldView<Cell, T>& field) const {
    return active() ? field[output().cell] : std::remove_const_t<T>{};
  }

  RANKINE_FUNCTION void store(const FieldView<Cell, Real>& field, Real value) const {
    if (active()) field[output().cell] = value;
  }

  template <std::size_t Count>
  RANKINE_FUNCTION void write_cache(Real* memory, const std::array<Real, Count>& numbers) const {
    if (!active()) return;
    RANKINE_UNROLL
    for (std::size_t n = 0; n < Count; ++n)
      memory[n * view_.cell_count + output().cell.index] = numbers[n];
  }
  template <std::size_t Count>
  RANKINE_FUNCTION std::array<Real, Count> read_cache(const Real* memory) const {
    if (!active()) return {};
    return CellReader{output().cell, view_.cell_count}.read_cache<Count>(memory);
  }

  // `read_cells` is given a CellReader, so these two come too late to help.
  template <class... Fields>
  RANKINE_FUNCTION void expect(const Fields&...) const {}
  template <std::size_t Count>
  RANKINE_FUNCTION void expect_cache(const Real*) const {}

  /// `Count` inputs from `first`, at each corner.
  template <int Count>
  RANKINE_FUNCTION std::array<std::array<Real, Count>, corner_count> corner_inputs(
      int first) const {
    std::array<std::array<Real, Count>, corner_count> values;
    RANKINE_UNROLL
    for (int part = 0; part < Kernel::node_inputs; part += Scratch::inputs_at_once) {
      if (part >= first + Count || part + Scratch::inputs_at_once <= first) continue;
      if (Scarce && part != staged_part_) {
        team_.barrier();
        stage_inputs(staged_part_ = part);
      }
      RANKINE_UNROLL
      for (int k = 0; k < corner_count; ++k) {
        Chunk chunk{};
        RANKINE_UNROLL
        for (int n = 0; n < Scratch::inputs_at_once; ++n) {
          const int offset = part + n - first;
          if (offset < 0 || offset >= Count) continue;
          if (offset == 0 || n % width == 0)
            chunk = rows()[rows_[k] * Scratch::row_chunks + n / width];
          values[k][offset] = chunk[n % width];
        }
      }
    }
    return values;
  }

  /// Without a barrier, the compiler would keep the inputs in registers, and run out of them.
  RANKINE_FUNCTION void release_inputs() const {
    team_.barrier();
    if (Scarce) rows_ = read_late(view_.corner_rows);
  }

  RANKINE_FUNCTION void add_at_corner(int k, const Real4& term) { terms_[k] = term; }

  RANKINE_FUNCTION void sum_terms(Real result, Real4* slot_sums, Real* maxima) {
    if (Scarce) read_runs();
    if (Scarce) own_.output.offsets = read_late(view_.corner_offsets);
    const SlotSums<Team, corner_count, Scarce> sums{team_, reinterpret_cast<Chunk*>(after_header()),
                                                    view_.offset_count};
    sums.sum(terms_, result, output(),
             slot_sums + (Scarce ? first_slot_ : first_slot_in_scratch()));
    sums.find_maxima(maxima);
  }

 private:
  RANKINE_FUNCTION Index& first_slot_in_scratch() const {
    return *reinterpret_cast<Index*>(team_.scratch);
  }
  RANKINE_FUNCTION std::byte* after_header() const { return team_.scratch + Scratch::header_bytes; }
  RANKINE_FUNCTION OwnValues& own_in_scratch() const {
    return *reinterpret_cast<OwnValues*>(after_header() + Scratch::own_bytes * team_.thread());
  }
  RANKINE_FUNCTION Chunk* rows() const {
    return reinterpret_cast<Chunk*>(after_header() + Scratch::own_bytes * team_.size());
  }

  RANKINE_FUNCTION const auto& output() const {
    return Scarce ? own_.output : own_in_scratch().output;
  }
  RANKINE_FUNCTION bool active() const { return output().cell.index >= 0; }

  /// Where scratch is scarce, so are registers. So the corners' indices are read when they are
  /// used.
  RANKINE_FUNCTION Indices read_late(const std::uint16_t* indices) const {
    return active() ? reinterpret_cast<const Indices*>(indices)[output().cell.index] : Indices{};
  }

  RANKINE_FUNCTION int slot(int i) const { return team_.thread() + i * team_.size(); }
  RANKINE_FUNCTION NodeLoad load_of(int i) const {
    return view_.loads[first_ + lesser(slot(i), view_.stride - 1)];
  }

  RANKINE_FUNCTION void read_runs() {
    RANKINE_UNROLL
    for (int i = 0; i < slots_per_thread; ++i) {
      const int summed = summed_slot(team_, i);
      own_.output.runs[i] = summed < view_.stride ? view_.runs[first_ + summed] : TermRun();
    }
  }

  /// A team's other reads wait for its Patch and its loads, so an earlier team prefetches those.
  RANKINE_FUNCTION void prefetch_later_plan(Index number) const {
    constexpr int resident_teams = 640;  // A large GPU holds somewhat fewer teams than this.
    const Index later = number + resident_teams;
    const int entry = 8 * team_.thread();
    if (later >= view_.patch_count || entry >= view_.stride) return;
    prefetch_on_device(view_.patches[later]);
    prefetch_on_device(view_.loads[later * view_.stride + entry]);
  }

  /// Calls `visit(load, inputs)` for each of this thread's slots.
  template <class Visit>
  RANKINE_FUNCTION void for_each_slot(const Visit& visit) const {
    RANKINE_UNROLL
    for (int i = 0; i < slots_per_thread; ++i) {
      if (slot(i) >= view_.stride) continue;
      const NodeLoad load = i < fetched_slots ? loads_[i] : load_of(i);
      if (load.row() < 0) continue;
      visit(load, i < fetched_slots ? fetched_[i] : kernel_.read_node(load.node()));
    }
  }

  RANKINE_FUNCTION void stage_inputs(int first) const {
    for_each_slot([&](const NodeLoad& load, const Inputs& inputs) {
      if (!Scarce && load.is_new()) kernel_.update_node(load.node(), inputs);
      RANKINE_UNROLL
      for (int n = 0; n < Scratch::inputs_at_once; n += width) {
        Chunk chunk;
        RANKINE_UNROLL
        for (int c = 0; c < width; ++c)
          chunk[c] = inputs[lesser(first + n + c, Kernel::node_inputs - 1)];
        rows()[load.row() * Scratch::row_chunks + n / width] = chunk;
      }
    });
    team_.barrier();
  }

  const Team& team_;
  const ThreadView& view_;
  const Kernel& kernel_;
  Index first_;  ///< The index of the patch's first load and first run.
  Index first_slot_;

  std::array<NodeLoad, slots_per_thread> loads_;
  std::array<Inputs, slots_per_thread> fetched_;
  mutable int staged_part_ = -1;  ///< Its value is known at compile time, so it takes no register.
  mutable Indices rows_;
  OwnValues own_;
  /// The terms stay here until no thread needs the inputs, which they overwrite in scratch memory.
  std::array<Real4, corner_count> terms_;
};

template <bool Scarce, class Team, class Kernel>
RANKINE_FUNCTION void run_by_threads(const Team& team, const ThreadView& view, Index number,
                                     const Kernel& kernel, const PatchOutput& output) {
  static_assert(PatchKernel<Kernel, CellThread<Team, Kernel, Scarce>>);
  CellThread<Team, Kernel, Scarce> cell(team, view, kernel, number);
  const Real result = kernel(cell, cell.stage());
  if constexpr (Kernel::sums_at_nodes)
    cell.sum_terms(result, output.slot_sums, output.maxima + number * maxima_per_team);
}

}  // namespace rankine
