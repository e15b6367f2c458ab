#include "mesh/construct/surface.hpp"

#include "comm/numbering.hpp"

namespace rankine {

HostArray<CellSide> find_outer_faces(const Communicator& comm, const RankSurface& surface) {
  if (comm.size() == 1) return surface.sides;
  std::vector<VertexKey> keys;
  std::vector<int> rendezvous_ranks;
  for (const auto [cell, side] : surface.sides) {
    keys.push_back(key_of(vertices_of(surface.dimension, surface.cells[cell.index], side),
                          [&](Node node) { return surface.nodes[node.index].id; }));
    rendezvous_ranks.push_back(rendezvous_rank(comm, keys.back().back()));
  }
  const std::vector<char> paired = find_repeated(Route(comm, rendezvous_ranks), keys);

  HostArray<CellSide> outer;
  for (std::size_t i = 0; i < surface.sides.size(); ++i) {
    if (paired[i] == 0) outer.push_back(surface.sides[i]);
  }
  return outer;
}

namespace {

struct Holder {
  GlobalId id;
  int rank;
  /// The node's local index. It is that of `rank` on the way to the rendezvous rank, and that of
  /// the recipient on the way back.
  Node node;
};

/// Sends each rank that holds a node one record for every other rank that holds it.
std::vector<Holder> send_other_holders(const Communicator& comm, std::vector<Holder> holders) {
  std::ranges::sort(holders, {}, &Holder::id);
  std::vector<Holder> records;
  std::vector<int> destinations;
  for (const Holder& recipient : holders) {
    for (const Holder& other : std::ranges::equal_range(holders, recipient.id, {}, &Holder::id)) {
      if (other.rank == recipient.rank) continue;
      records.push_back({recipient.id, other.rank, recipient.node});
      destinations.push_back(recipient.rank);
    }
  }
  return Route(comm, destinations).forward(records);
}

}  // namespace

std::vector<Neighbour> find_neighbours(const Communicator& comm, const RankSurface& surface) {
  if (comm.size() == 1) return {};
  std::vector<Holder> mine;
  std::vector<int> rendezvous_ranks;
  std::vector<bool> listed(surface.nodes.size());
  for (const auto [cell, side] : surface.sides) {
    for (const Node node : vertices_of(surface.dimension, surface.cells[cell.index], side)) {
      if (listed[node.index]) continue;
      listed[node.index] = true;
      mine.push_back({surface.nodes[node.index].id, comm.rank(), node});
      rendezvous_ranks.push_back(rendezvous_rank(comm, mine.back().id));
    }
  }
  std::vector<Holder> others =
      send_other_holders(comm, Route(comm, rendezvous_ranks).forward(mine));
  std::ranges::sort(others, {},
                    [](const Holder& other) { return std::pair(other.rank, other.id); });

  std::vector<Neighbour> neighbours;
  for (const Holder& other : others) {
    if (neighbours.empty() || neighbours.back().rank != other.rank) {
      neighbours.push_back({other.rank, {}});
    }
    neighbours.back().nodes.push_back(other.node);
  }
  return neighbours;
}

}  // namespace rankine
