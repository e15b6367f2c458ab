#include "mesh/patches.hpp"

#include <algorithm>

#include "mesh/lists.hpp"

namespace rankine {
namespace {

std::vector<Patch> list_patches(const PatchLayout& layout) {
  std::vector<Patch> patches(layout.size());
  for (Index p = 0; p < layout.size(); ++p) {
    patches[p] = {layout.first_cell[p], layout.first_slot[p],
                  layout.first_cell[p + 1] - layout.first_cell[p],
                  layout.first_slot[p + 1] - layout.first_slot[p]};
  }
  return patches;
}

/// Returns how many there are.
Index put_border_first(const Mesh& mesh, std::vector<Patch>& patches) {
  std::vector<bool> shared(mesh.nodes().size());
  for (const Neighbour& neighbour : mesh.neighbours) {
    for (const Node node : neighbour.nodes) shared[node.index] = true;
  }
  const auto interior = std::ranges::stable_partition(patches, [&](const Patch& patch) {
    const auto first = mesh.patches.slot_nodes.begin() + patch.first_slot;
    return std::any_of(first, first + patch.slots, [&](Node node) { return shared[node.index]; });
  });
  return static_cast<Index>(interior.begin() - patches.begin());
}

}  // namespace

Patches::Patches(const Queue& queue, const Mesh& mesh)
    : most_cells_(mesh.patches.most_cells),
      most_slots_(mesh.patches.most_slots),
      patches_(queue, "patches", mesh.patches.size()),
      slot_nodes_(queue, "patches::slot_nodes", mesh.patches.slot_nodes),
      corner_slots_(queue, "patches::corner_slots", mesh.patches.corner_slots),
      corner_places_(queue, "patches::corner_places", queue.on_device() ? corner_slots_.size() : 0),
      slot_ends_(queue, "patches::slot_ends", queue.on_device() ? slot_nodes_.size() : 0) {
  std::vector<Patch> patches = list_patches(mesh.patches);
  if (queue.on_device()) {
    const int corners = corner_count(mesh.dimension);
    std::vector<std::uint16_t> corner_places(corner_slots_.size());
    std::vector<std::uint16_t> slot_ends;
    for (const Patch& patch : patches) {
      const Index first = patch.first_cell * corners;
      const auto* slots = &mesh.patches.corner_slots[first];
      const auto lists = collect_lists<std::uint16_t>(patch.slots, [&](const auto& append) {
        for (int corner = 0; corner < patch.cells * corners; ++corner)
          append(slots[corner], corner);
      });
      std::uint16_t place = 0;
      for (const int corner : lists.values) corner_places[first + corner] = place++;
      slot_ends.insert(slot_ends.end(), lists.starts.begin() + 1, lists.starts.end());
    }
    corner_places_.copy_from(corner_places);
    slot_ends_.copy_from(slot_ends);
  }
  border_count_ = put_border_first(mesh, patches);
  patches_.copy_from(patches);
}

PatchesView Patches::read() const {
  return {slot_nodes_.data(), corner_slots_.data(), corner_places_.data(), slot_ends_.data(),
          most_cells_,        most_slots_,          slot_nodes_.size()};
}

double Patches::bytes() const {
  return patches_.bytes() + slot_nodes_.bytes() + corner_slots_.bytes() + corner_places_.bytes() +
         slot_ends_.bytes();
}

}  // namespace rankine
