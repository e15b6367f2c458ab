// A GPU team's way through a patch: a thread for each cell.
#pragma once

#include <array>

#include "accel/teams.hpp"
#include "mesh/field.hpp"
#include "mesh/patches.hpp"

namespace rankine {

/// A team's scratch holds the nodes' inputs, and later the corners' terms in their place. Where
/// scratch is scarce, it holds one input or one component at a time, for more barriers.
template <class Kernel>
struct ThreadScratch {
  static constexpr int inputs_at_once = scratch_is_scarce ? 1 : Kernel::inputs;
  static constexpr int components_at_once = scratch_is_scarce ? 1 : 4;
  /// An odd length spreads the rows over the memory banks.
  static constexpr int slot_row = 4 * inputs_at_once + 1;

  RANKINE_FUNCTION static int corners(const PatchesView& view) {
    return view.most_cells * Kernel::corners;
  }
  RANKINE_FUNCTION static int numbers(const PatchesView& view) {
    return greater(view.most_slots * slot_row, corners(view) * components_at_once);
  }
  static std::size_t bytes(const PatchesView& view) {
    return sizeof(Real) * numbers(view) +
           sizeof(std::uint16_t) * (corners(view) + view.most_slots + 1);
  }
};

/// One thread's part in a patch. Spare threads repeat the last cell, so that all reach every
/// barrier, but they store nothing.
template <class Team, class Kernel>
class CellThread {
  using Scratch = ThreadScratch<Kernel>;
  static constexpr int corner_count = Kernel::corners;
  struct alignas(2 * corner_count) Shorts : std::array<std::uint16_t, corner_count> {};

 public:
  using Number = Real;

  RANKINE_FUNCTION CellThread(const Team& team, const PatchesView& view, const Patch& patch,
                              const Kernel& kernel)
      : team_(team),
        view_(view),
        patch_(patch),
        kernel_(kernel),
        active_(team.thread() < patch.cells),
        cell_{patch.first_cell + lesser(team.thread(), patch.cells - 1)},
        places_(reinterpret_cast<Shorts*>(team.scratch)),
        numbers_(reinterpret_cast<Real*>(places_ + view.most_cells)),
        starts_(reinterpret_cast<std::uint16_t*>(numbers_ + Scratch::numbers(view))),
        slots_(reinterpret_cast<const Shorts*>(view.corner_slots)[cell_.index]) {}

  /// Asks for everything from main memory at once: few teams fit, so little else hides the wait.
  template <bool Sums>
  RANKINE_FUNCTION void fetch() {
    std::array<std::uint16_t, slots_per_cell> ends{};
    for_each_slot([&](int i, int slot) {
      nodes_[i] = view_.slot_nodes[patch_.first_slot + slot];
      if (Sums) ends[i] = view_.slot_ends[patch_.first_slot + slot];
    });
    const Shorts places =
        Sums ? reinterpret_cast<const Shorts*>(view_.corner_places)[cell_.index] : Shorts{};
    if (!scratch_is_scarce) stage(0);
    if (!Sums) return;
    if (active_) places_[team_.thread()] = places;
    if (team_.thread() == 0) starts_[0] = 0;
    for_each_slot([&](int i, int slot) { starts_[slot + 1] = ends[i]; });
  }

  template <class T>
  RANKINE_FUNCTION Real load(const FieldView<Cell, T>& field) const {
    return field[cell_];
  }

  RANKINE_FUNCTION void store(const FieldView<Cell, Real>& field, Real value) const {
    if (active_) field[cell_] = value;
  }

  RANKINE_FUNCTION std::array<Real4, corner_count> corners(int input) const {
    if (scratch_is_scarce) {
      team_.barrier();
      stage(input);
    }
    std::array<Real4, corner_count> values;
    RANKINE_UNROLL
    for (int k = 0; k < corner_count; ++k) {
      const Real* row =
          numbers_ + slots_[k] * Scratch::slot_row + input % Scratch::inputs_at_once * 4;
      values[k] = {{row[0], row[1], row[2]}, row[3]};
    }
    return values;
  }

  RANKINE_FUNCTION void give(int k, const Real4& term) { terms_[k] = term; }

  /// Each corner puts its term where those of its slot lie in order, and each slot adds its run.
  RANKINE_FUNCTION void sum_terms(Real4* slot_sums) const {
    constexpr int at_once = Scratch::components_at_once;
    const int stride = Scratch::corners(view_);
    std::array<Real4, slots_per_cell> sums{};
    RANKINE_UNROLL
    for (int first = 0; first < 4; first += at_once) {
      team_.barrier();
      if (active_) {
        const Shorts places = places_[team_.thread()];
        RANKINE_UNROLL
        for (int n = 0; n < corner_count * at_once; ++n) {
          numbers_[n % at_once * stride + places[n / at_once]] =
              terms_[n / at_once][first + n % at_once];
        }
      }
      team_.barrier();
      for_each_slot([&](int i, int slot) {
        for (int place = starts_[slot], end = starts_[slot + 1]; place < end; ++place) {
          RANKINE_UNROLL
          for (int c = 0; c < at_once; ++c) sums[i][first + c] += numbers_[c * stride + place];
        }
      });
    }
    for_each_slot([&](int i, int slot) { slot_sums[patch_.first_slot + slot] = sums[i]; });
  }

 private:
  /// Calls `body(i, slot)` for this thread's slots.
  template <class Body>
  RANKINE_FUNCTION void for_each_slot(const Body& body) const {
    RANKINE_UNROLL
    for (int i = 0; i < slots_per_cell; ++i) {
      const int slot = team_.thread() + i * team_.size();
      if (slot < patch_.slots) body(i, slot);
    }
  }

  RANKINE_FUNCTION void stage(int first) const {
    std::array<std::array<Real4, Kernel::inputs>, slots_per_cell> inputs{};
    for_each_slot([&](int i, int) { inputs[i] = kernel_.at(nodes_[i]); });
    for_each_slot([&](int i, int slot) {
      RANKINE_UNROLL
      for (int n = 0; n < 4 * Scratch::inputs_at_once; ++n) {
        numbers_[slot * Scratch::slot_row + n] = inputs[i][first + n / 4][n % 4];
      }
    });
    team_.barrier();
  }

  const Team& team_;
  const PatchesView& view_;
  const Patch patch_;
  const Kernel& kernel_;
  bool active_;
  Cell cell_;

  // In scratch.
  Shorts* places_;
  Real* numbers_;
  std::uint16_t* starts_;

  Shorts slots_;
  std::array<Node, slots_per_cell> nodes_{};
  std::array<Real4, corner_count> terms_{};  ///< Held until the whole team is done with the inputs.
};

template <class Team, class Kernel>
RANKINE_FUNCTION void run_by_threads(const Team& team, const PatchesView& view, const Patch& patch,
                                     const Kernel& kernel, const PatchOutput& output) {
  CellThread<Team, Kernel> cell(team, view, patch, kernel);
  const auto own = kernel.load(cell);
  constexpr bool sums = !std::is_void_v<decltype(kernel(cell, own))>;
  cell.template fetch<sums>();
  if constexpr (sums) {
    const Real measure = kernel(cell, own);
    cell.sum_terms(output.slot_sums);
    const Real largest = team.max(measure);
    if (team.thread() == 0) output.patch_maxima[output.patch] = largest;
  } else {
    kernel(cell, own);
  }
}

}  // namespace rankine
