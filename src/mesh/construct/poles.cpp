#include "mesh/construct/poles.hpp"

#include <map>

#include "accel/system/host_loops.hpp"

namespace rankine {
namespace {

using Side = std::array<SlabNode, 2>;

HostArray<Side> find_collapsed_sides(const Slab& slab) {
  // This share of a cell's size exceeds the round-off of a map, and is far below any real side.
  constexpr double no_length = 1e-10;
  return collect_on_host<Side>("mesh::poles", Blocks(slab.cells.size()), [&](Index c, auto& found) {
    const auto node = [&](int k) { return slab.nodes[slab.cells[c].corners[k % 4].index]; };
    const auto distance = [&](int j, int k) { return norm(node(j).position - node(k).position); };
    const double size = lesser(distance(0, 2), distance(1, 3));
    for (int k = 0; k < 4; ++k) {
      if (node(k).id != node(k + 1).id && distance(k, k + 1) < no_length * size)
        found.push_back({node(k), node(k + 1)});
    }
  });
}

/// Maps the id of each node that is to go to the node with the lowest id that it is joined to.
std::map<GlobalId, SlabNode> choose_survivors(const std::vector<Side>& sides) {
  std::map<GlobalId, SlabNode> lower;
  const auto lowest = [&](SlabNode node) {
    while (lower.contains(node.id)) node = lower.at(node.id);
    return node;
  };
  for (const Side& side : sides) {
    Side ends{lowest(side[0]), lowest(side[1])};
    if (ends[0].id > ends[1].id) std::swap(ends[0], ends[1]);
    if (ends[0].id != ends[1].id) lower[ends[1].id] = ends[0];
  }
  for (auto& [id, node] : lower) node = lowest(node);
  return lower;
}

}  // namespace

GlobalId merge_collapsed_sides(const Communicator& comm, Slab& slab) {
  const HostArray<Side> mine = find_collapsed_sides(slab);
  const std::vector<Side> sides = comm.all_gather(std::vector<Side>(mine.begin(), mine.end()));
  if (sides.empty()) return 0;
  const std::map<GlobalId, SlabNode> survivors = choose_survivors(sides);
  for (SlabNode& node : slab.nodes) {
    if (const auto found = survivors.find(node.id); found != survivors.end()) node = found->second;
  }
  // The slab now has several copies of each pole. The cells use the first that they meet.
  std::map<GlobalId, Node> poles;
  for (const auto& [id, node] : survivors) poles[node.id] = {-1};
  for (SlabCell& cell : slab.cells) {
    for (Node& corner : cell.corners) {
      const auto pole = poles.find(slab.nodes[corner.index].id);
      if (pole == poles.end()) continue;
      if (pole->second.index < 0) pole->second = corner;
      corner = pole->second;
    }
  }
  return std::ssize(sides);
}

bool has_only_a_fan_of_triangles(const Communicator& comm, const Slab& slab) {
  const auto is_triangle = [](const SlabCell& cell) {
    return vertices_of(2, cell.corners).size() == 3;
  };
  if (!comm.any(!std::ranges::all_of(slab.cells, is_triangle))) return false;

  // The pole is a vertex of every triangle, so any one triangle has all the candidates.
  std::vector<GlobalId> candidates;
  if (const auto first = std::ranges::find_if(slab.cells, is_triangle); first != slab.cells.end()) {
    for (const Node node : vertices_of(2, first->corners))
      candidates.push_back(slab.nodes[node.index].id);
  }
  candidates = comm.all_gather(candidates);
  candidates.resize(std::min<std::size_t>(candidates.size(), 3));
  return std::ranges::any_of(candidates, [&](GlobalId pole) {
    return !comm.any(std::ranges::any_of(slab.cells, [&](const SlabCell& cell) {
      const auto is_pole = [&](Node node) { return slab.nodes[node.index].id == pole; };
      return is_triangle(cell) != std::ranges::any_of(cell.corners, is_pole);
    }));
  });
}

}  // namespace rankine
