#pragma once

#include <cstdint>

#include "accel/num_array.hpp"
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
  /// The reverse of corner_slots, for teams that gather. From where a patch's corners start: its
  /// corners (cell within the patch × corners + corner), slot by slot.
  const std::uint16_t* slot_corners;
  const std::uint16_t* slot_ends;  ///< Where each slot's corners end within those of its patch.
  int most_cells;
  int most_slots;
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
  NumArray<std::uint16_t> slot_corners_;
  NumArray<std::uint16_t> slot_ends_;
};

}  // namespace rankine
