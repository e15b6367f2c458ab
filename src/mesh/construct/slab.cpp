#include "mesh/slab.hpp"

#include <bit>
#include <numeric>
#include <unordered_map>

#include "comm/numbering.hpp"

namespace rankine {
namespace {

struct SlabSendBuffers {
  /// Corner indices are relative to the first node that is sent to the same rank.
  HostArray<SlabCell> cells;
  HostArray<SlabNode> nodes;
  std::vector<int> cell_counts;
  std::vector<int> node_counts;
};

SlabSendBuffers pack(const Slab& slab, const std::vector<int>& destinations, int ranks) {
  SlabSendBuffers buffers{HostArray<SlabCell>(slab.cells.size()), {}, std::vector<int>(ranks), {}};
  for (const int rank : destinations) ++buffers.cell_counts[rank];
  std::vector<Index> next(ranks);
  std::exclusive_scan(buffers.cell_counts.begin(), buffers.cell_counts.end(), next.begin(), 0);
  for (std::size_t i = 0; i < slab.cells.size(); ++i) {
    buffers.cells[next[destinations[i]]++] = slab.cells[i];
  }

  buffers.nodes.reserve(slab.nodes.size());
  std::vector<Index> packed_at(slab.nodes.size(), -1);
  auto cell = buffers.cells.begin();
  for (const int count : buffers.cell_counts) {
    const auto first = static_cast<Index>(buffers.nodes.size());
    for (const auto end = cell + count; cell != end; ++cell) {
      for (Node& node : cell->corners) {
        Index& packed_index = packed_at[node.index];
        if (packed_index < first) {
          packed_index = static_cast<Index>(buffers.nodes.size());
          buffers.nodes.push_back(slab.nodes[node.index]);
        }
        node = {packed_index - first};
      }
    }
    buffers.node_counts.push_back(static_cast<int>(buffers.nodes.size()) - first);
  }
  return buffers;
}

/// Keeps one copy of each node, and returns the new index of each original entry.
std::vector<Index> merge_nodes(HostArray<SlabNode>& nodes) {
  std::vector<GlobalId> ids(nodes.size());
  std::ranges::transform(nodes, ids.begin(), &SlabNode::id);
  std::vector<Index> merged_indices(nodes.size());
  HostArray<SlabNode> merged;
  merged.reserve(nodes.size());
  for (const auto& [id, old_index] : sorted_with_indices(ids)) {
    if (merged.empty() || merged.back().id != id) merged.push_back(nodes[old_index]);
    merged_indices[old_index] = static_cast<Index>(merged.size()) - 1;
  }
  nodes = std::move(merged);
  return merged_indices;
}

}  // namespace

Slab attach_nodes(const Communicator& comm, const std::vector<CellRecord<GlobalId>>& cells,
                  const std::vector<SlabNode>& directory) {
  const char* const label = "slab::attach";
  Slab slab;
  slab.cells = tabulate_on_host(label, cells.size(), [&](Index c) {
    const CellRecord<GlobalId>& cell = cells[c];
    return SlabCell{cell.id, {}, cell.label, cell.side_labels, cell.periodic_sides};
  });

  // Each task numbers some runs of the ids. Nothing depends on the order of a slab's nodes.
  const auto tasks = static_cast<int>(std::bit_floor(static_cast<unsigned>(host_threads())));
  const auto task_of = [&](GlobalId id) { return static_cast<int>(id >> 10 & (tasks - 1)); };
  std::vector<std::vector<GlobalId>> of_tasks(tasks);
  run_tasks(label, tasks, [&](Index task) {
    std::unordered_map<GlobalId, Node> known(cells.size() / tasks);
    std::vector<GlobalId> ids;
    for (std::size_t c = 0; c < cells.size(); ++c) {
      for (int k = 0; k < max_corners; ++k) {
        const GlobalId id = cells[c].corners[k];
        if (task_of(id) != task) continue;
        const auto [entry, is_new] = known.try_emplace(id, Node{static_cast<Index>(ids.size())});
        if (is_new) ids.push_back(id);
        slab.cells[c].corners[k] = entry->second;
      }
    }
    of_tasks[task] = std::move(ids);
  });
  std::vector<Index> firsts(tasks);
  std::ranges::transform(of_tasks, firsts.begin(), [](const auto& ids) { return std::ssize(ids); });
  counts_to_offsets(label, firsts);
  for_each_on_host(label, Blocks(cells.size()), [&](Index c) {
    for (int k = 0; k < max_corners; ++k)
      slab.cells[c].corners[k].index += firsts[task_of(cells[c].corners[k])];
  });

  const HostArray<GlobalId> wanted = concatenate(label, of_tasks);
  std::vector<int> directory_ranks(wanted.size());
  std::ranges::transform(wanted, directory_ranks.begin(),
                         [&](GlobalId id) { return rendezvous_rank(comm, id); });
  const Route route(comm, directory_ranks);
  const HostArray<GlobalId> asked = route.forward(wanted);
  slab.nodes = route.backward(tabulate_on_host(label, asked.size(), [&](Index i) {
    const auto found = std::ranges::lower_bound(directory, asked[i], {}, &SlabNode::id);
    return found != directory.end() && found->id == asked[i] ? *found : SlabNode{-1, {}, 0};
  }));
  return slab;
}

Slab migrate(const Communicator& comm, Slab slab, const std::vector<int>& destinations) {
  if (comm.size() == 1) return slab;
  SlabSendBuffers buffers = pack(slab, destinations, comm.size());
  slab.cells = HostArray<SlabCell>();
  slab.nodes = HostArray<SlabNode>();
  const std::vector<int> cell_counts = comm.all_to_all(buffers.cell_counts);
  const std::vector<int> node_counts = comm.all_to_all(buffers.node_counts);
  slab.cells = comm.all_to_all(buffers.cells, buffers.cell_counts, cell_counts);
  slab.nodes = comm.all_to_all(buffers.nodes, buffers.node_counts, node_counts);
  buffers = {};

  const std::vector<Index> merged_indices = merge_nodes(slab.nodes);
  auto cell = slab.cells.begin();
  Index first_node = 0;
  for (int rank = 0; rank < comm.size(); ++rank) {
    for (const auto end = cell + cell_counts[rank]; cell != end; ++cell) {
      for (Node& node : cell->corners) node = {merged_indices[first_node + node.index]};
    }
    first_node += node_counts[rank];
  }
  return slab;
}

}  // namespace rankine
