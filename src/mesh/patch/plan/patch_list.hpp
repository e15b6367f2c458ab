#pragma once

#include <array>
#include <vector>

#include "accel/range.hpp"
#include "mesh/mesh.hpp"

namespace rankine {

/// A patch's ranges of cells and slots.
struct alignas(8) Patch {
  Index first_cell, first_slot;
  int cells, slots;
  /// The nodes that no earlier patch of the mesh uses: those that this rank owns, and the others.
  std::array<Range, 2> new_nodes{Range(0), Range(0)};
};

/// A rank's patches, in the order in which a pass takes them.
struct PatchList {
  explicit PatchList(const Mesh& mesh);

  std::vector<Patch> patches;
  /// The number of patches with a node that another rank holds too. They come first.
  Index border_count = 0;
};

}  // namespace rankine
