#include "mesh/patch/plan/patch_list.hpp"

#include <algorithm>
#include "accel/system/host_loops.hpp"

namespace rankine {

PatchList::PatchList(const Mesh& mesh) : patches(mesh.patches.size()) {
  const PatchLayout& layout = mesh.patches;
  // The owned nodes and the others are each numbered by first use. So the highest of each kind so
  // far says which nodes the patches have used.
  using Ends = std::array<Index, 2>;
  std::vector<Ends> ends(layout.size());
  for_each_on_host("patches::nodes", Blocks(layout.size(), 256), [&](Index p) {
    for (Index slot = layout.first_slot[p]; slot < layout.first_slot[p + 1]; ++slot) {
      const Index node = layout.slot_nodes[slot].index;
      Index& end = ends[p][node < mesh.owned_node_count ? 0 : 1];
      end = std::max(end, node + 1);
    }
  });
  Ends used{0, mesh.owned_node_count};
  for (Index p = 0; p < layout.size(); ++p) {
    patches[p] = {layout.first_cell[p],
                  layout.first_slot[p],
                  layout.first_cell[p + 1] - layout.first_cell[p],
                  layout.first_slot[p + 1] - layout.first_slot[p],
                  {Range(used[0], ends[p][0]), Range(used[1], ends[p][1])}};
    used = {std::max(used[0], ends[p][0]), std::max(used[1], ends[p][1])};
  }
  if (mesh.summing_neighbours().empty()) return;

  std::vector<bool> shared(mesh.nodes().size());
  for (const Neighbour& neighbour : mesh.summing_neighbours()) {
    for (const Node node : neighbour.nodes) shared[node.index] = true;
  }
  const auto interior = std::ranges::stable_partition(patches, [&](const Patch& patch) {
    const auto first = layout.slot_nodes.begin() + patch.first_slot;
    return std::any_of(first, first + patch.slots,
                       [&](Node node) { return shared[mesh.periodic.representative(node).index]; });
  });
  border_count = static_cast<Index>(interior.begin() - patches.begin());
}

}  // namespace rankine
