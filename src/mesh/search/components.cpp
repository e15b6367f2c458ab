#include "mesh/search/components.hpp"

#include <numeric>

namespace rankine {

Components::Components(Index items) : parents_(items) {
  std::iota(parents_.begin(), parents_.end(), 0);
}

Index Components::root_of(Index item) {
  while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
  return item;
}

void Components::join(Index a, Index b) {
  a = root_of(a);
  b = root_of(b);
  parents_[greater(a, b)] = lesser(a, b);
}

void Components::spread_least(const Communicator& comm, std::vector<GlobalId>& labels,
                              const std::function<void(std::vector<GlobalId>&)>& exchange) {
  const auto count = static_cast<Index>(labels.size());
  std::vector<GlobalId> before;
  do {
    before = labels;
    exchange(labels);
    for (Index i = 0; i < count; ++i) labels[root_of(i)] = lesser(labels[root_of(i)], labels[i]);
    for (Index i = 0; i < count; ++i) labels[i] = labels[root_of(i)];
  } while (comm.any(labels != before));
}

GlobalId count_bodies(const Mesh& mesh) {
  Components bodies(mesh.nodes().size());
  for (const Corners& corners : mesh.corners) {
    for (const Node node : corners) bodies.join(corners[0].index, node.index);
  }
  std::vector<GlobalId> least_node(mesh.positions.size());
  for (Index n = 0; n < mesh.nodes().size(); ++n) least_node[n] = mesh.node_number({n});
  bodies.spread_least(mesh.comm, least_node, [&](std::vector<GlobalId>& labels) {
    const auto received =
        exchange_with_neighbours(mesh, [&](Node node) { return labels[node.index]; });
    auto theirs = received.begin();
    for (const Neighbour& neighbour : mesh.neighbours) {
      for (const Node node : neighbour.nodes)
        labels[node.index] = lesser(labels[node.index], *theirs++);
    }
  });
  GlobalId count = 0;
  for (Index n = 0; n < mesh.owned_node_count; ++n)
    count += least_node[n] == mesh.node_number(Node{n}) ? 1 : 0;
  return mesh.comm.sum(count);
}

}  // namespace rankine
