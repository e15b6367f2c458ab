#include "mesh/exchange/ghost_cells.hpp"

#include <map>

#include "comm/numbering.hpp"

namespace rankine {
namespace {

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
HostArray<GhostCell> fetch_candidates(const Mesh& mesh, const std::vector<Neighbour>& borders) {
  HostArray<GhostCell> outgoing;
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
    const auto before = std::ssize(outgoing);
    outgoing.resize(before + touching.size());
    for_each_on_host("ghosts::cells", Blocks(touching.size()),
                     [&](Index i) { outgoing[before + i] = touching[i]; });
    destinations.resize(outgoing.size(), rank);
  }
  return Route(mesh.comm, destinations).forward(outgoing);
}

/// An image with an index into some other array. They sort by image, and then by index.
struct IndexedImage {
  GlobalId source;
  LatticeOffset offset;
  Index index;

  auto operator<=>(const IndexedImage&) const = default;
  bool is_same(const IndexedImage& other) const {
    return source == other.source && offset == other.offset;
  }
};

/// The nodes on this rank's borders, in order. One may be listed several times.
HostArray<IndexedImage> list_known(const Mesh& mesh, const std::vector<Neighbour>& borders) {
  std::vector<Node> nodes;
  for (const Neighbour& border : borders)
    nodes.insert(nodes.end(), border.nodes.begin(), border.nodes.end());
  auto known = tabulate_on_host("ghosts::known", nodes.size(), [&](Index i) {
    const PeriodicNode image = as_image(mesh, nodes[i]);
    return IndexedImage{image.primary, image.offset, nodes[i].index};
  });
  sort_on_host("ghosts::known", known);
  return known;
}

std::span<const IndexedImage> images_of(const HostArray<IndexedImage>& known, GlobalId primary) {
  const auto [first, end] = std::ranges::equal_range(known, primary, {}, &IndexedImage::source);
  return {first, end};
}

/// A candidate is a ghost under each translation that takes one of its corners to a known node.
HostArray<IndexedImage> choose_ghosts(const Mesh& mesh, const HostArray<GhostCell>& candidates,
                                      const HostArray<IndexedImage>& known) {
  auto ghosts = collect_on_host<IndexedImage>(
      "ghosts::choose", Blocks(candidates.size(), 1024), [&](Index c, auto& found) {
        const GhostCell& cell = candidates[c];
        const GlobalId local = cell.number - mesh.first_cell;
        const auto before = std::ssize(found);
        for (const PeriodicNode& corner : cell.corners) {
          for (const IndexedImage& node : images_of(known, corner.primary)) {
            const IndexedImage ghost{cell.number, combine(node.offset, -1, corner.offset), c};
            const bool is_own =
                0 <= local && local < mesh.cells().size() && ghost.offset == LatticeOffset{};
            if (!is_own && std::find(found.begin() + before, found.end(), ghost) == found.end())
              found.push_back(ghost);
          }
        }
      });
  sort_on_host("ghosts::choose", ghosts);
  return ghosts;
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
  const HostArray<IndexedImage> known = list_known(mesh, borders);
  const HostArray<GhostCell> candidates = fetch_candidates(mesh, borders);
  const HostArray<IndexedImage> ghosts = choose_ghosts(mesh, candidates, known);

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

  for (const auto& [number, offset, candidate] : ghosts) {
    if (offset != LatticeOffset{})
      cells.shifted.push_back({static_cast<Index>(cells.numbers.size()), periodic.shift(offset)});
    cells.numbers.push_back(number);
    ghost_offsets.push_back(offset);
  }

  // A ghost's corner is a known node, or else a new one. Sorting brings a new node's uses together.
  const char* const label = "ghosts::nodes";
  corners.resize(cells.numbers.size());
  const auto node_at = [&](Index use) -> Node& {
    return corners[mesh.corners.size() + use / max_corners][use % max_corners];
  };
  const auto corner_at = [&](Index use) {
    const IndexedImage& ghost = ghosts[use / max_corners];
    PeriodicNode corner = candidates[ghost.index].corners[use % max_corners];
    corner.offset = combine(corner.offset, 1, ghost.offset);
    return corner;
  };
  auto uses = collect_on_host<IndexedImage>(
      label, Blocks(max_corners * ghosts.size()), [&](Index use, auto& found) {
        const PeriodicNode corner = corner_at(use);
        const auto images = images_of(known, corner.primary);
        const auto same = std::ranges::find(images, corner.offset, &IndexedImage::offset);
        if (same != images.end()) node_at(use) = {same->index};
        if (same == images.end()) found.push_back({corner.primary, corner.offset, use});
      });
  sort_on_host(label, uses);

  // The new nodes are numbered in the order of their first uses.
  struct FirstUse {
    Index use, place;
    auto operator<=>(const FirstUse&) const = default;
  };
  auto firsts = collect_on_host<FirstUse>(label, Blocks(uses.size()), [&](Index u, auto& found) {
    if (u == 0 || !uses[u].is_same(uses[u - 1])) found.push_back({uses[u].index, u});
  });
  sort_on_host(label, firsts);
  for (const auto& [use, place] : firsts) {
    const PeriodicNode corner = corner_at(use);
    const Node node{static_cast<Index>(positions.size())};
    for (Index u = place; u < std::ssize(uses) && uses[u].is_same(uses[place]); ++u)
      node_at(uses[u].index) = node;
    if (corner.offset != LatticeOffset{})
      nodes.shifted.push_back({node.index, periodic.shift(corner.offset)});
    positions.push_back(corner.primary_position + periodic.shift(corner.offset));
    nodes.numbers.push_back(corner.primary);
  }
  find_owners(mesh.comm, cells.first_owned = mesh.first_cell, cells);
  find_owners(mesh.comm, nodes.first_owned = mesh.first_node, nodes);
}

}  // namespace rankine
