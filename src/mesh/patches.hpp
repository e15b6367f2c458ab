#pragma once

#include <cstdint>

#include "accel/num_array.hpp"
#include "accel/real4.hpp"
#include "mesh/mesh.hpp"

namespace rankine {

struct Patch {
  Index first_cell;
  Index first_slot;
  int cells;
  int slots;
};

/// What a kernel captures in place of Patches. See PatchLayout for the first two.
struct PatchesView {
  const Node* slot_nodes;
  const std::uint16_t* corner_slots;
  /// For teams that gather: each corner's place when those of its patch are sorted by slot, and
  /// the place at which each slot's corners end.
  const std::uint16_t* corner_places;
  const std::uint16_t* slot_ends;
  int most_cells;
  int most_slots;
  Index slot_count;
};

/// Where a pass puts one patch's results.
struct PatchOutput {
  Real4* slot_sums;
  Real* patch_maxima;
  Index patch;
};

/// A mesh's patches in a queue's memory.
class Patches {
 public:
  Patches(const Queue& queue, const Mesh& mesh);

  const Queue& queue() const { return patches_.queue(); }
  PatchesView read() const;

  ArrayView<const Patch> all() const { return patches_.read(); }
  /// Those with a node that another rank holds too. They come first in `all`.
  Range border() const { return Range(border_count_); }
  Range interior() const { return {border_count_, patches_.size()}; }

  /// What a pass over every patch reads of these arrays.
  double bytes() const;

 private:
  Index border_count_ = 0;
  int most_cells_;
  int most_slots_;
  NumArray<Patch> patches_;
  NumArray<Node> slot_nodes_;
  NumArray<std::uint16_t> corner_slots_;
  NumArray<std::uint16_t> corner_places_;
  NumArray<std::uint16_t> slot_ends_;
};

}  // namespace rankine
