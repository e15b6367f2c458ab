// A GPU team's way through a patch: a thread for each cell.
#pragma once

#include <array>

#include "accel/teams.hpp"
#include "mesh/field.hpp"
#include "mesh/patch_output.hpp"
#include "mesh/patches.hpp"

namespace rankine {

/// A team's scratch holds the nodes' inputs, and later the cells' corners in their place. Rows
/// have odd lengths, which spreads them over the memory banks.
template <class Kernel>
struct ThreadScratch {
  static constexpr int slot_row = 4 * Kernel::inputs + 1;
  static constexpr int cell_row = 4 * Kernel::corners + 1;

  static std::size_t bytes(const PatchesView& view) {
    return sizeof(Real) * greater(view.most_slots * slot_row, view.most_cells * cell_row);
  }

  Real* numbers;

  RANKINE_FUNCTION Real4 get(int place) const {
    return {{numbers[place], numbers[place + 1], numbers[place + 2]}, numbers[place + 3]};
  }
  RANKINE_FUNCTION void set(int place, const Real4& value) const {
    numbers[place] = value.vector.x;
    numbers[place + 1] = value.vector.y;
    numbers[place + 2] = value.vector.z;
    numbers[place + 3] = value.scalar;
  }
};

template <class Kernel>
struct OneCell {
  using Number = Real;

  Cell cell;
  std::array<std::uint16_t, Kernel::corners> slots;
  ThreadScratch<Kernel> scratch;

  template <class T>
  RANKINE_FUNCTION Real load(const FieldView<Cell, T>& field) const {
    return field[cell];
  }

  RANKINE_FUNCTION void store(const FieldView<Cell, Real>& field, Real value) const {
    field[cell] = value;
  }

  RANKINE_FUNCTION std::array<Real4, Kernel::corners> corners(int input) const {
    std::array<Real4, Kernel::corners> values;
    RANKINE_UNROLL
    for (int k = 0; k < Kernel::corners; ++k) {
      values[k] = scratch.get(slots[k] * scratch.slot_row + 4 * input);
    }
    return values;
  }
};

template <class Team, class Kernel>
RANKINE_FUNCTION void run_by_threads(const Team& team, const PatchesView& view, const Patch patch,
                                     const Kernel& kernel, const PatchOutput& output) {
  constexpr int corners = Kernel::corners;
  const ThreadScratch<Kernel> scratch{reinterpret_cast<Real*>(team.scratch)};
  const int thread = team.thread();
  const bool has_cell = thread < patch.cells;
  const std::size_t first_corner = std::size_t{corners} * patch.first_cell;

  OneCell<Kernel> cell{{patch.first_cell + thread}, {}, scratch};
  if (has_cell) {
    RANKINE_UNROLL
    for (int k = 0; k < corners; ++k) {
      cell.slots[k] = view.corner_slots[first_corner + thread * corners + k];
    }
  }
  for (int slot = thread; slot < patch.slots; slot += team.size()) {
    const auto inputs = kernel.at(view.slot_nodes[patch.first_slot + slot]);
    RANKINE_UNROLL
    for (int i = 0; i < Kernel::inputs; ++i)
      scratch.set(slot * scratch.slot_row + 4 * i, inputs[i]);
  }
  team.barrier();

  if constexpr (std::is_void_v<decltype(kernel(cell))>) {
    if (has_cell) kernel(cell);
  } else {
    CellOutput<Real, corners> result{};
    if (has_cell) result = kernel(cell);
    const Real largest = team.max(result.measure);
    if (thread == 0) output.patch_maxima[output.patch] = largest;
    team.barrier();
    if (has_cell) {
      RANKINE_UNROLL
      for (int k = 0; k < corners; ++k)
        scratch.set(thread * scratch.cell_row + 4 * k, result.corners[k]);
    }
    team.barrier();

    const std::uint16_t* const ends = view.slot_ends + patch.first_slot;
    for (int slot = thread; slot < patch.slots; slot += team.size()) {
      Real4 sum{};
      for (int i = slot == 0 ? 0 : ends[slot - 1]; i < ends[slot]; ++i) {
        const int corner = view.slot_corners[first_corner + i];
        sum += scratch.get(4 * corner + corner / corners);
      }
      output.slot_sums[patch.first_slot + slot] = sum;
    }
  }
}

}  // namespace rankine
