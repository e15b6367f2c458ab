#include "mesh/exchange/ghost_cells.hpp"

#include <map>

#include "comm/numbering.hpp"
#include "mesh/exchange/assembly_plan.hpp"

namespace rankine {
namespace {

/// A cell or a node, as its source and the translation from there.
using Image = std::pair<GlobalId, LatticeOffset>;

struct GhostCell {
  GlobalId number;
  std::array<PeriodicNode, max_corners> corners;
};

LatticeOffset combine(LatticeOffset a, int sign, const LatticeOffset& b) {
  for (int t = 0; t < 3; ++t) a[t] += sign * b[t];
  return a;
}

PeriodicNode as_image(const Mesh& mesh, Node node) {
  const PeriodicNode* const found = mesh.periodic.find(node);
  return found != nullptr ? *found
                          : PeriodicNode{node, mesh.node_number(node), {}, mesh.centre(node)};
}

/// The nodes that may be corners of ghost cells, for each rank that has such cells.
std::vector<Neighbour> list_borders(const Mesh& mesh) {
  std::vector<Neighbour> borders = mesh.summing_neighbours();
  Neighbour own{mesh.comm.rank(), {}};
  for (const PeriodicNode& image : mesh.periodic.nodes) own.nodes.push_back(image.node);
  if (!own.nodes.empty()) borders.push_back(own);
  return borders;
}

/// The cells of any rank that touch an image of a node on this rank's borders.
std::vector<GhostCell> fetch_candidates(const Mesh& mesh, const std::vector<Neighbour>& borders) {
  std::vector<GhostCell> outgoing;
  std::vector<int> destinations;
  for (const auto& [rank, nodes] : borders) {
    std::vector<bool> shared(mesh.nodes().size());
    for (const Node node : nodes) shared[mesh.periodic.representative(node).index] = true;
    const auto touching = collect_on_host<GhostCell>(
        "ghosts::cells", Blocks(mesh.corners.size()), [&](Index c, auto& found) {
          const Corners& corners = mesh.corners[c];
          if (std::ranges::none_of(corners, [&](Node node) {
                return shared[mesh.periodic.representative(node).index];
              }))
            return;
          GhostCell& ghost = found.emplace_back(GhostCell{mesh.first_cell + c, {}});
          for (int k = 0; k < max_corners; ++k) ghost.corners[k] = as_image(mesh, corners[k]);
        });
    outgoing.insert(outgoing.end(), touching.begin(), touching.end());
    destinations.resize(outgoing.size(), rank);
  }
  return Route(mesh.comm, destinations).forward(outgoing);
}

}  // namespace

void find_owners(const Communicator& comm, GlobalId first_owned, Ownership& items) {
  const std::vector<GlobalId> firsts = comm.all_gather(std::vector{first_owned});
  items.owners = tabulate_on_host("ghosts::owners", items.numbers.size(), [&](Index i) {
    return static_cast<int>(std::ranges::upper_bound(firsts, items.numbers[i]) - firsts.begin()) -
           1;
  });
}

HaloPlan plan_from_owners(const Communicator& comm, const Ownership& items,
                          std::vector<Index> wanted) {
  std::map<int, Peer> peers;
  const auto peer = [&](int rank) -> Peer& {
    return peers.try_emplace(rank, Peer{rank, 0, 0}).first->second;
  };
  std::ranges::stable_sort(wanted, {}, [&](Index item) { return items.owners[item]; });
  std::vector<int> owners;
  std::vector<GlobalId> numbers;
  for (const Index item : wanted) {
    owners.push_back(items.owners[item]);
    numbers.push_back(items.numbers[item]);
    ++peer(owners.back()).receive_count;
  }

  HaloPlan plan{{}, {}, std::move(wanted)};
  const Route route(comm, owners);
  // A rank's own cells and nodes come first, and are numbered consecutively. Faces are searched
  // for.
  HostArray<IndexedKey<GlobalId>> by_number;
  for (const GlobalId number : route.forward(numbers)) {
    GlobalId item = number - items.first_owned;
    if (items.first_owned < 0) {
      if (by_number.empty()) by_number = sorted_with_indices(items.numbers);
      item = std::ranges::lower_bound(by_number, IndexedKey<GlobalId>{number, 0})->index;
    }
    plan.sent.push_back(static_cast<Index>(item));
  }
  for (const int rank : route.senders()) ++peer(rank).send_count;
  for (const auto& [rank, counts] : peers) plan.peers.push_back(counts);
  return plan;
}

HaloPlan plan_from_owners(const Communicator& comm, const Ownership& items) {
  std::vector<Index> received;
  auto shifted = items.shifted.begin();
  for (Index i = 0; i < std::ssize(items.owners); ++i) {
    const bool is_shifted = shifted != items.shifted.end() && shifted->item == i;
    if (is_shifted) ++shifted;
    if (is_shifted || items.owners[i] != comm.rank()) received.push_back(i);
  }
  return plan_from_owners(comm, items, std::move(received));
}

GhostedCells::GhostedCells(const Mesh& mesh) {
  const Periodicity& periodic = mesh.periodic;
  const std::vector<Neighbour> borders = list_borders(mesh);
  std::map<Image, Node> known;
  for (const Neighbour& border : borders) {
    for (const Node node : border.nodes) {
      const PeriodicNode image = as_image(mesh, node);
      known[{image.primary, image.offset}] = node;
    }
  }

  // A candidate is a ghost under each translation that takes one of its corners to a known node.
  const std::vector<GhostCell> candidates = fetch_candidates(mesh, borders);
  std::map<Image, const GhostCell*> ghosts;
  for (const GhostCell& cell : candidates) {
    for (const PeriodicNode& corner : cell.corners) {
      for (auto node = known.lower_bound({corner.primary, {-1, -1, -1}});
           node != known.end() && node->first.first == corner.primary; ++node)
        ghosts[{cell.number, combine(node->first.second, -1, corner.offset)}] = &cell;
    }
    if (0 <= cell.number - mesh.first_cell && cell.number - mesh.first_cell < mesh.cells().size())
      ghosts.erase({cell.number, {}});
  }

  const auto with_room = [&](std::size_t count, std::size_t more, const auto& value) {
    HostArray<decltype(value(0))> values;
    values.reserve(count + more);
    values.resize(count);
    for_each_on_host("ghosts::own", Blocks(count), [&](Index i) { values[i] = value(i); });
    return values;
  };
  corners = with_room(mesh.corners.size(), ghosts.size(), [&](Index c) { return mesh.corners[c]; });
  cells.numbers =
      with_room(corners.size(), ghosts.size(), [&](Index c) { return mesh.first_cell + c; });
  positions = with_room(mesh.positions.size(), 2 * ghosts.size(),
                        [&](Index n) { return mesh.positions[n]; });
  nodes.numbers = with_room(positions.size(), 2 * ghosts.size(),
                            [&](Index n) { return mesh.node_number(Node{n}); });
  for (const PeriodicNode& image : periodic.nodes) {
    nodes.numbers[image.node.index] = image.primary;
    if (image.offset != LatticeOffset{})
      nodes.shifted.push_back({image.node.index, periodic.shift(image.offset)});
  }

  for (const auto& [image, cell] : ghosts) {
    if (image.second != LatticeOffset{})
      cells.shifted.push_back({static_cast<Index>(corners.size()), periodic.shift(image.second)});
    cells.numbers.push_back(image.first);
    ghost_offsets.push_back(image.second);
    Corners& added = corners.emplace_back();
    for (int k = 0; k < max_corners; ++k) {
      const PeriodicNode& corner = cell->corners[k];
      const LatticeOffset offset = combine(corner.offset, 1, image.second);
      const Node next{static_cast<Index>(positions.size())};
      added[k] = known.try_emplace({corner.primary, offset}, next).first->second;
      if (added[k] != next) continue;
      if (offset != LatticeOffset{}) nodes.shifted.push_back({next.index, periodic.shift(offset)});
      positions.push_back(corner.primary_position + periodic.shift(offset));
      nodes.numbers.push_back(corner.primary);
    }
  }
  find_owners(mesh.comm, cells.first_owned = mesh.first_cell, cells);
  find_owners(mesh.comm, nodes.first_owned = mesh.first_node, nodes);
}

Lists<Index> GhostedCells::list_node_corners(const Mesh& mesh) const {
  const char* const label = "ghosts::node_corners";
  const Index own = mesh.cells().size();
  const std::span all_corners(corners.empty() ? nullptr : corners.front().data(),
                              corners.size() * max_corners);
  // A 2D cell's spare corners are left out, and its others are then numbered as in 3D.
  const auto with_spares = [&](Index term) { return term / 4 * max_corners + term % 4; };
  const bool has_spares = mesh.dimension == 2;
  const auto used_corners = tabulate_on_host(label, has_spares ? 4 * corners.size() : 0,
                                             [&](Index t) { return all_corners[with_spares(t)]; });
  Lists<Index> lists = group_by_node(has_spares ? used_corners : all_corners, mesh.nodes().size());
  for_each_on_host(label, Blocks(lists.size()), [&](Index n) {
    const std::span list(lists.values.data() + lists.starts[n], lists[n].size());
    if (has_spares) std::ranges::transform(list, list.begin(), with_spares);
    if (list.back() / max_corners < own) return;
    std::ranges::sort(list, {}, [&](Index corner) {
      const Index cell = corner / max_corners;
      return std::tuple(cells.numbers[cell],
                        cell < own ? LatticeOffset{} : ghost_offsets[cell - own], corner);
    });
  });
  return lists;
}

}  // namespace rankine
