#include "mesh/patch/plan/patch_list.hpp"

#include <algorithm>
#include "accel/system/host_loops.hpp"

namespace rankine {

PatchList::PatchList(const Mesh& mesh) : patches(mesh.patches.size()) {
  const PatchLayout& layout = mesh.patches;
  // The owned nodes and the others are each numbered by first use. So the highest of each kind so
  // far says how many nodes the patches have used.
  using NodeCounts = std::array<Index, 2>;
  std::vector<NodeCounts> highest(layout.size());
  for_each_on_host("patches::nodes", Blocks(layout.size(), 256), [&](Index p) {
    for (Index slot = layout.first_slot[p]; slot < layout.first_slot[p + 1]; ++slot) {
      const Index node = layout.slot_nodes[slot].index;
      const Index other = node - mesh.owned_node_count;
      Index& count = highest[p][other < 0 ? 0 : 1];
      count = std::max(count, 1 + (other < 0 ? node : other));
    }
  });
  NodeCounts used{0, 0};
  for (Index p = 0; p < layout.size(); ++p) {
    const Index first_node = used[0] + used[1];
    used = {std::max(used[0], highest[p][0]), std::max(used[1], highest[p][1])};
    patches[p] = {layout.first_cell[p],
                  layout.first_slot[p],
                  first_node,
                  layout.first_cell[p + 1] - layout.first_cell[p],
                  layout.first_slot[p + 1] - layout.first_slot[p],
                  used[0] + used[1] - first_node};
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
