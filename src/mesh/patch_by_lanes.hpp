// One host thread's way through a patch: a vector of cells at a time.
#pragma once

#include <algorithm>
#include <array>

#include "accel/teams.hpp"
#include "accel/transpose.hpp"
#include "mesh/field.hpp"
#include "mesh/patch_output.hpp"
#include "mesh/patches.hpp"

namespace rankine {

template <class Kernel>
std::size_t lane_scratch_bytes(const PatchesView& view) {
  return view.most_slots * sizeof(std::array<Real4, Kernel::inputs>);
}

template <class Kernel>
struct CellLanes {
  using Number = Lanes<Real>;

  Cell first;
  int used;  ///< The lanes that hold a cell of their own; the rest repeat the last.
  const std::uint16_t* slots;
  const std::array<Real4, Kernel::inputs>* inputs;

  template <class T>
  Number load(const FieldView<Cell, T>& field) const {
    return Number::load(&field[first], used);
  }

  void store(const FieldView<Cell, Real>& field, Number value) const {
    value.store(&field[first], used);
  }

  std::array<Vector4<Number>, Kernel::corners> corners(int input) const {
    std::array<Vector4<Number>, Kernel::corners> values;
    RANKINE_UNROLL
    for (int k = 0; k < Kernel::corners; ++k) {
      values[k] = gather_records([&](int lane) -> const Real4& {
        return inputs[slots[lane * Kernel::corners + k]][input];
      });
    }
    return values;
  }
};

template <class Kernel>
__attribute__((flatten, noinline)) void run_by_lanes(const SerialTeam& team,
                                                     const PatchesView& view, const Patch& patch,
                                                     const Kernel& kernel,
                                                     const PatchOutput& output) {
  using Number = Lanes<Real>;
  constexpr int corners = Kernel::corners;
  constexpr bool sums = !std::is_void_v<std::invoke_result_t<Kernel, CellLanes<Kernel>>>;

  auto* const inputs = reinterpret_cast<std::array<Real4, Kernel::inputs>*>(team.scratch);
  for (int slot = 0; slot < patch.slots; ++slot) {
    inputs[slot] = kernel.at(view.slot_nodes[patch.first_slot + slot]);
  }
  if constexpr (sums) std::fill_n(output.slot_sums + patch.first_slot, patch.slots, Real4{});

  Number largest(0);
  for (int done = 0; done < patch.cells; done += Number::count) {
    const Index first = patch.first_cell + done;
    const int used = lesser(patch.cells - done, Number::count);
    const std::uint16_t* slots = view.corner_slots + std::size_t{corners} * first;
    std::array<std::uint16_t, std::size_t{Number::count} * corners> padded;
    if (used < Number::count) {
      for (int i = 0; i < std::ssize(padded); ++i) {
        padded[i] = slots[lesser(i / corners, used - 1) * corners + i % corners];
      }
      slots = padded.data();
    }

    const CellLanes<Kernel> cells{{first}, used, slots, inputs};
    if constexpr (sums) {
      const auto result = kernel(cells);
      largest = greater(result.measure, largest);
      std::array<std::array<Real4, Number::count>, corners> records;
      RANKINE_UNROLL
      for (int k = 0; k < corners; ++k) store_records(result.corners[k], records[k].data());
      Real4* const slot_sums = output.slot_sums + patch.first_slot;
      for (int lane = 0; lane < used; ++lane) {
        RANKINE_UNROLL
        for (int k = 0; k < corners; ++k) {
          add_record(slot_sums[slots[lane * corners + k]], records[k][lane]);
        }
      }
    } else {
      kernel(cells);
    }
  }

  if constexpr (sums) {
    std::array<Real, Number::count> lanes{};
    largest.store(lanes.data());
    output.patch_maxima[output.patch] = std::ranges::max(lanes);
  }
}

}  // namespace rankine
