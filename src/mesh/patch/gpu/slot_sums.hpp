// How a GPU team adds up the terms of its cells' corners at each slot, with no atomics.
#pragma once

#include "mesh/patch/gpu/thread_scratch.hpp"
#include "mesh/patch/patches.hpp"

namespace rankine {

/// The slot that a thread sums in round i. The slots with the most terms come first, so reversing
/// the order of the threads in every other round balances their work.
template <class Team>
RANKINE_FUNCTION int summed_slot(const Team& team, int i) {
  return i % 2 == 0 ? i * team.size() + team.thread() : (i + 1) * team.size() - 1 - team.thread();
}

/// Each corner writes its term to scratch memory, where the terms of a slot follow each other in
/// the order of their cells. Each thread then adds up the terms of its slots.
template <class Team, int Corners, bool Scarce>
struct SlotSums {
  using Chunk = ScratchChunk<Scarce>;
  static constexpr int width = Chunk::width;

  const Team& team;
  Chunk* chunks;
  int offset_count;

  RANKINE_FUNCTION void sum(const std::array<Real4, Corners>& terms, Real result,
                            const OutputIndices<Corners> output, Real4* slot_sums) const {
    constexpr int at_once = Chunk::per_term * width;
    const bool active = output.cell.index >= 0;
    std::array<Real4, slots_per_thread> sums{};
    RANKINE_UNROLL
    for (int first = 0; first < 4; first += at_once) {
      team.barrier();
      if (active) store_terms(terms, output.offsets, first);
      // A spare thread reads no cache, so its result is not the cell's.
      if (first == 0) results()[team.thread()] = active ? result : 0;
      team.barrier();
      RANKINE_UNROLL
      for (int i = 0; i < slots_per_thread; ++i) {
        if (output.runs[i].count() == 0) continue;
        add_terms(output.runs[i], first, sums[i]);
        if (first + at_once == 4) slot_sums[summed_slot(team, i)] = sums[i];
      }
    }
  }

  /// After `sum`, the last threads, which have had the fewest terms, find the largest results.
  RANKINE_FUNCTION void find_maxima(Real* maxima) const {
    const int threads = team.size();
    const int offset = team.thread() - (threads - maxima_per_team);
    if (offset < 0) return;
    Real largest = 0;
    RANKINE_KEEP_ROLLED
    for (int from = offset; from < threads; from += 4 * maxima_per_team) {
      const auto at = [&](int n) { return results()[from + n * maxima_per_team]; };
      largest = greater(greater(greater(at(0), at(1)), greater(at(2), at(3))), largest);
    }
    maxima[offset] = largest;
  }

 private:
  RANKINE_FUNCTION Real* results() const { return reinterpret_cast<Real*>(chunks + offset_count); }

  RANKINE_FUNCTION void store_terms(const std::array<Real4, Corners>& terms,
                                    const PackedIndices<Corners>& offsets, int first) const {
    RANKINE_UNROLL
    for (int n = 0; n < Corners * Chunk::per_term; ++n) {
      const int k = n % Corners;
      const int part = n / Corners;
      Chunk chunk;
      RANKINE_UNROLL
      for (int c = 0; c < width; ++c) chunk[c] = terms[k][first + part * width + c];
      (chunks + offsets[k])[part * bank_count] = chunk;
    }
  }

  RANKINE_FUNCTION void add_terms(TermRun run, int first, Real4& sum) const {
    int offset = run.first_offset();
    const auto add_next = [&] {
      RANKINE_UNROLL
      for (int part = 0; part < Chunk::per_term; ++part) {
        const Chunk chunk = (chunks + offset)[part * bank_count];
        RANKINE_UNROLL
        for (int c = 0; c < width; ++c) sum[first + part * width + c] += chunk[c];
      }
      offset = next_offset(offset, offset_count, Chunk::per_term);
    };
    // Two terms are read at a time, so that their latencies overlap.
    if (run.count() % 2 == 1) add_next();
    RANKINE_KEEP_ROLLED
    for (int pairs = run.count() / 2; pairs > 0; --pairs) {
      add_next();
      add_next();
    }
  }
};

}  // namespace rankine
