#include "mesh/exchange/assembly_plan.hpp"

#include "accel/system/host_loops.hpp"

namespace rankine {

// Each task takes a range of the nodes, so
// no atomics are needed. It skips the blocks of terms that have no node in its range, which is
// most of them, since terms and nodes both follow the cells.
Lists<Index> group_by_node(std::span<const Node> term_nodes, Index node_count) {
  const char* const label = "assembly::group";
  const Blocks blocks(term_nodes.size(), 512);
  std::vector<std::ranges::minmax_result<Node>> extremes(blocks.count());
  for_each_on_host(label, Blocks(blocks.count(), 64), [&](Index b) {
    extremes[b] =
        std::ranges::minmax(term_nodes.subspan(blocks.first(b), blocks.end(b) - blocks.first(b)));
  });
  const Blocks ranges(node_count, std::max(node_count / host_threads() + 1, 8192));
  const auto for_each_term = [&](const auto& visit) {
    run_tasks(label, ranges.count(), [&](Index range) {
      const Node first{ranges.first(range)};
      const Node end{ranges.end(range)};
      for (Index b = 0; b < blocks.count(); ++b) {
        if (extremes[b].max < first || extremes[b].min >= end) continue;
        for (Index t = blocks.first(b), last = blocks.end(b); t < last; ++t) {
          if (first <= term_nodes[t] && term_nodes[t] < end) visit(term_nodes[t].index, t);
        }
      }
    });
  };

  // Element n + 1 is first the count of node n's terms, then their start, and at last their end.
  Lists<Index> lists{tabulate_on_host(label, node_count + 1, [](Index) { return 0; }), {}};
  const std::span<Index> next = std::span(lists.starts).subspan(1);
  for_each_term([&](Index node, Index /*term*/) { ++next[node]; });
  lists.values.resize(counts_to_offsets(label, next));
  for_each_term([&](Index node, Index term) { lists.values[next[node]++] = term; });
  return lists;
}

AssemblyPlan::AssemblyPlan(const Mesh& mesh, std::span<const Node> term_nodes) {
  const Periodicity& periodic = mesh.periodic;
  if (!periodic.any()) {
    list_terms(mesh, term_nodes);
    return;
  }
  // The representative collects the terms of all images, and each image then gets the same list.
  const char* const label = "assembly::images";
  list_terms(mesh, tabulate_on_host(label, term_nodes.size(), [&](Index t) {
               return periodic.representative(term_nodes[t]);
             }));
  const Lists<Index> collected = std::move(node_terms);
  const auto terms_of = [&](Index n) { return collected[periodic.representative({n}).index]; };
  node_terms.starts = tabulate_on_host(label, collected.starts.size(), [&](Index n) {
    return n < collected.size() ? static_cast<Index>(terms_of(n).size()) : 0;
  });
  node_terms.values = HostArray<Index>(counts_to_offsets(label, node_terms.starts));
  for_each_on_host(label, Blocks(collected.size()), [&](Index n) {
    std::ranges::copy(terms_of(n), node_terms.values.begin() + node_terms.starts[n]);
  });
}

void AssemblyPlan::list_terms(const Mesh& mesh, std::span<const Node> term_nodes) {
  node_terms = group_by_node(term_nodes, mesh.nodes().size());
  term_count = static_cast<Index>(term_nodes.size());
  const std::vector<Neighbour>& neighbours = mesh.summing_neighbours();
  const std::vector<Index> their_counts = exchange_with(mesh.comm, neighbours, [&](Node node) {
    return static_cast<Index>(node_terms[node.index].size());
  });
  if (neighbours.empty()) return;

  std::vector<Node> all_nodes;
  Index from_lower_ranks = 0;
  auto their_count = their_counts.begin();
  for (const auto& [rank, nodes] : neighbours) {
    Peer peer{rank, 0, 0};
    for (const Node node : nodes) {
      const auto mine = node_terms[node.index];
      halo.sent.insert(halo.sent.end(), mine.begin(), mine.end());
      all_nodes.insert(all_nodes.end(), *their_count, node);
      peer.send_count += static_cast<Index>(mine.size());
      peer.receive_count += *their_count++;
    }
    if (peer.send_count + peer.receive_count > 0) halo.peers.push_back(peer);
    if (rank < mesh.comm.rank()) from_lower_ranks = static_cast<Index>(all_nodes.size());
  }
  const auto own_count = static_cast<Index>(term_nodes.size());
  term_count += static_cast<Index>(all_nodes.size());
  halo.received.resize(all_nodes.size());
  std::iota(halo.received.begin(), halo.received.end(), own_count);

  // The terms are added by rank, but this rank's are stored first.
  all_nodes.insert(all_nodes.begin() + from_lower_ranks, term_nodes.begin(), term_nodes.end());
  node_terms = group_by_node(all_nodes, mesh.nodes().size());
  for_each_on_host("assembly::indices", Blocks(all_nodes.size()), [&](Index i) {
    Index& term = node_terms.values[i];
    if (term < from_lower_ranks) {
      term += own_count;
    } else if (term < from_lower_ranks + own_count) {
      term -= from_lower_ranks;
    }
  });
}

}  // namespace rankine
