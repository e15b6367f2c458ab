#pragma once

#include <algorithm>
#include <array>

#include "mesh/field.hpp"
#include "mesh/patch/plan/thread_plan.hpp"

namespace rankine {

/// The part of PatchCells that a kernel's `read_cells` may use on a GPU.
struct CellReader {
  using Number = Real;
  Cell cell;
  std::size_t cell_count;

  template <std::size_t Count>
  RANKINE_FUNCTION std::array<Real, Count> read_cache(const Real* memory) const {
    std::array<Real, Count> numbers;
    RANKINE_UNROLL
    for (std::size_t n = 0; n < Count; ++n) numbers[n] = memory[n * cell_count + cell.index];
    return numbers;
  }

  template <class T>
  RANKINE_FUNCTION std::remove_const_t<T> load(const FieldView<Cell, T>& field) const {
    return field[cell];
  }

  template <class... Fields>
  RANKINE_FUNCTION void expect(const Fields&... fields) const {
    (prefetch_on_device(fields[cell]), ...);
  }
  template <std::size_t Count>
  RANKINE_FUNCTION void expect_cache(const Real* memory) const {
    RANKINE_UNROLL
    for (std::size_t n = 0; n < Count; ++n) prefetch_on_device(memory[n * cell_count + cell.index]);
  }
};

/// The numbers that a thread moves to or from scratch memory in one instruction.
template <bool Scarce>
struct alignas(Scarce ? 8 : 16) ScratchChunk : std::array<Real, (Scarce ? 8 : 16) / sizeof(Real)> {
  static constexpr int width = (Scarce ? 8 : 16) / sizeof(Real);
  /// The chunks of a corner's term that are in scratch memory at once.
  static constexpr int per_term = Scarce ? 1 : 4 / width;
};

/// A 16-bit index for each corner, packed in pairs so that they take half as many registers.
template <int Corners>
struct alignas(8) PackedIndices {
  std::array<std::uint32_t, Corners / 2> words;
  RANKINE_FUNCTION int operator[](int k) const {
    return static_cast<int>(words[k / 2] >> k % 2 * 16 & 0xffff);
  }
};

/// Where a thread's results go.
template <int Corners>
struct OutputIndices {
  PackedIndices<Corners> offsets;
  std::array<TermRun, slots_per_thread> runs;
  Cell cell;  ///< Its index is negative for a spare thread.
};

/// The layout of a team's scratch memory. It first holds each thread's own values and a row of
/// inputs for each node, and then the corners' terms. Where it is scarce, it holds a part of the
/// rows or of the terms at a time, which takes more barriers.
template <class Kernel, bool Scarce>
struct ThreadScratch {
  using Chunk = ScratchChunk<Scarce>;

  static constexpr int inputs_at_once = Scarce ? 5 : Kernel::node_inputs;
  /// An odd count keeps rows of different colours in different banks.
  static constexpr int row_chunks = (inputs_at_once + Chunk::width - 1) / Chunk::width | 1;

  /// Unless scratch memory is scarce, a thread keeps these there, and they take no registers.
  struct OwnValues {
    OutputIndices<Kernel::corners> output;
    decltype(std::declval<Kernel>().read_cells(CellReader{})) inputs;
  };
  /// An odd multiple of 8 bytes keeps neighbouring threads in different banks.
  static constexpr std::size_t own_bytes = Scarce ? 0 : (sizeof(OwnValues) / 8 | 1) * 8;
  /// The index of the patch's first slot comes before all else, and is never overwritten.
  static constexpr std::size_t header_bytes = Scarce ? 0 : sizeof(Chunk);

  static constexpr std::size_t bytes(int rows, int offsets, int threads) {
    const std::size_t inputs = own_bytes * threads + sizeof(Chunk) * rows * row_chunks;
    const std::size_t terms = sizeof(Chunk) * offsets + sizeof(Real) * threads;
    return header_bytes + std::max(inputs, terms);
  }
};

}  // namespace rankine
