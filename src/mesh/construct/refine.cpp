#include "mesh/construct/refine.hpp"

#include <set>

#include "comm/numbering.hpp"
#include "mesh/construct/split_pattern.hpp"

namespace rankine {
namespace {

using split::Part, split::Pattern;
using Patterns = std::array<Pattern, max_corners + 1>;  ///< They are indexed by the vertex count.

/// Calls `visit(bulge)` for each edge between these nodes that has one.
template <class Visit>
void for_each_bulge(const Bulges& bulges, std::span<const SlabNode> nodes, const Visit& visit) {
  for (std::size_t i = 0; i < nodes.size() && !bulges.empty(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const auto found = bulges.find(edge_key(nodes[i].id, nodes[j].id));
      if (found != bulges.end()) visit(found->second);
    }
  }
}

/// How much of each edge's bulge the centre of a part takes. It is the value there of the edge's
/// shape function in a quadratic element. Wedges and pyramids are near enough to the other solids.
double share_of_bulge(std::size_t vertices, bool is_solid) {
  return is_solid ? 1.0 / 4 : vertices == 4 ? 1.0 / 2 : vertices == 3 ? 4.0 / 9 : 1;
}

/// Returns the node at the centre of a part, without its id, and a key that is the same for every
/// cell that creates this node.
std::pair<VertexKey, SlabNode> make_node(const Slab& slab, const SlabCell& parent, Part part,
                                         const Bulges& bulges = {}) {
  const ShortList<Node> vertices = vertices_of(slab.dimension, parent.corners);
  const auto at = [&](int i) { return slab.nodes[vertices[i].index]; };
  if (part == split::tip_centre) {
    // The point halfway from the apex to the base is inside the pyramid's tip, and every face of
    // the tip is visible from it.
    const Point base = 0.25 * (at(0).position + at(1).position + at(2).position + at(3).position);
    return {{-3, parent.id, 0, 0}, {0, 0.5 * (base + at(4).position), 0}};
  }
  // The positions are summed in the order of the ids, so that every cell gets a bitwise identical
  // result.
  std::array<SlabNode, max_corners> storage;
  int count = 0;
  for (int i = 0; i < vertices.size(); ++i) {
    if ((part >> i & 1) == 0) continue;
    int slot = count++;
    for (; slot > 0 && storage[slot - 1].id > at(i).id; --slot) storage[slot] = storage[slot - 1];
    storage[slot] = at(i);
  }
  const std::span members(storage.data(), count);
  Point sum{0, 0, 0};
  for (const SlabNode& member : members) sum += member.position;
  SlabNode node{0, sum / static_cast<double>(members.size()),
                members.size() == 1 ? members[0].label : Label{0}};
  const bool is_whole = std::ssize(members) == vertices.size();
  const double share = share_of_bulge(members.size(), is_whole && slab.dimension == 3);
  for_each_bulge(bulges, members, [&](const Bulge& bulge) { node.position += share * bulge.move; });
  if (is_whole) return {{-2, parent.id, 0, 0}, node};
  return {key_of(members, [](const SlabNode& member) { return member.id; }), node};
}

/// `nodes` has the node of each of the pattern's parts.
SlabCell make_child(const SlabCell& parent, const Pattern& pattern, int number, const Node* nodes) {
  SlabCell child{0, {}, parent.label, {}, {}};
  for (int k = 0; k < max_corners; ++k) child.corners[k] = nodes[pattern.children[number][k]];
  for (int side = 0; side < max_sides; ++side) {
    const int parent_side = pattern.sides[number][side];
    if (parent_side < 0) continue;
    child.side_labels[side] = parent.side_labels[parent_side];
    if (parent.periodic_sides.contains(parent_side)) child.periodic_sides.insert(side);
  }
  return child;
}

/// The Jacobian at each corner of each of a parent's children.
std::vector<double> child_jacobians(const Slab& slab, const SlabCell& parent,
                                    const Pattern& pattern, const Bulges& bulges) {
  std::vector<Point> points;
  points.reserve(pattern.parts.size());
  for (const Part part : pattern.parts)
    points.push_back(make_node(slab, parent, part, bulges).second.position);
  std::vector<double> jacobians;
  for (const auto& child : pattern.children) {
    for (int axes = 0; axes < corner_count(slab.dimension); ++axes) {
      const auto edge = [&](int axis) {
        if (axis == slab.dimension) return Point{0, 0, 1};
        return points[child[by_axes(axes | 1 << axis)]] -
               points[child[by_axes(axes & ~(1 << axis))]];
      };
      jacobians.push_back(dot(edge(0), cross(edge(1), edge(2))));
    }
  }
  return jacobians;
}

/// The families of the bulges of this rank's cells that have a child which they crush.
std::vector<EdgeKey> crushing_bulges(const Slab& slab, const Patterns& patterns,
                                     const Bulges& bulges) {
  // A thinner child would more than halve the time step.
  constexpr double least_share = 0.5;
  const auto families = collect_on_host<EdgeKey>(
      "refine::guard", Blocks(slab.cells.size(), 1024), [&](Index p, auto& found) {
        const SlabCell& parent = slab.cells[p];
        ShortList<SlabNode> vertices;
        for (const Node node : vertices_of(slab.dimension, parent.corners))
          vertices.push_back(slab.nodes[node.index]);
        std::vector<EdgeKey> own;
        for_each_bulge(bulges, {vertices.begin(), vertices.end()},
                       [&](const Bulge& bulge) { own.push_back(bulge.family); });
        if (own.empty()) return;
        const Pattern& pattern = patterns[vertices.size()];
        const bool is_sound = std::ranges::equal(
            child_jacobians(slab, parent, pattern, {}),
            child_jacobians(slab, parent, pattern, bulges), [](double straight, double bent) {
              return straight <= 0 || bent >= least_share * straight;
            });
        if (!is_sound) found.insert(found.end(), own.begin(), own.end());
      });
  return {families.begin(), families.end()};
}

/// Halves the bulges of each cell that is too thin for them, until none is.
void limit_bulges(const Communicator& comm, const Slab& slab, const Patterns& patterns,
                  Bulges& bulges) {
  // A smaller part of a bulge is not worth another pass over the cells.
  constexpr int most_halvings = 4;
  for (int pass = 0; !bulges.empty(); ++pass) {
    const std::vector<EdgeKey> all = comm.all_gather(crushing_bulges(slab, patterns, bulges));
    if (all.empty()) return;
    const std::set<EdgeKey> families(all.begin(), all.end());
    for (auto& [edge, bulge] : bulges) {
      if (families.contains(bulge.family))
        bulge.move = pass < most_halvings ? 0.5 * bulge.move : Point{};
    }
    std::erase_if(bulges, [](const auto& entry) { return entry.second.move == Point{}; });
  }
}

}  // namespace

Slab refine(const Communicator& comm, const Slab& slab, Bulges bulges) {
  Patterns patterns;
  for (const int shape : slab.dimension == 2 ? std::vector{3, 4} : std::vector{4, 5, 6, 8})
    patterns[shape] = split::make_pattern(slab.dimension, shape);
  const auto pattern_of = [&](const SlabCell& parent) -> const Pattern& {
    return patterns[vertices_of(slab.dimension, parent.corners).size()];
  };
  limit_bulges(comm, slab, patterns, bulges);

  // Each parent makes all of its nodes. Sorting their keys then brings the copies together.
  const Blocks parents(slab.cells.size(), 1024);
  HostArray<Index> first_copy(parents.items);
  HostArray<Index> first_child(parents.items);
  for_each_on_host("refine::count", parents, [&](Index p) {
    first_copy[p] = static_cast<Index>(pattern_of(slab.cells[p]).parts.size());
    first_child[p] = static_cast<Index>(pattern_of(slab.cells[p]).children.size());
  });
  HostArray<IndexedKey<VertexKey>> keys(counts_to_offsets("refine::count", first_copy));
  for_each_on_host("refine::keys", parents, [&](Index p) {
    Index copy = first_copy[p];
    for (const Part part : pattern_of(slab.cells[p]).parts) {
      keys[copy] = {make_node(slab, slab.cells[p], part).first, copy};
      ++copy;
    }
  });
  sort_on_host("refine::sort", keys);
  std::vector<VertexKey> node_keys;
  HostArray<Node> node_of_copy(keys.size());
  std::vector<bool> is_first_copy(keys.size());
  for (const auto& [key, copy] : keys) {
    is_first_copy[copy] = node_keys.empty() || node_keys.back() != key;
    if (is_first_copy[copy]) node_keys.push_back(key);
    node_of_copy[copy] = {static_cast<Index>(node_keys.size()) - 1};
  }
  keys = HostArray<IndexedKey<VertexKey>>();

  Slab fine{slab.dimension, HostArray<SlabCell>(counts_to_offsets("refine::count", first_child)),
            HostArray<SlabNode>(node_keys.size()), slab.labels};
  fine.translations = slab.translations;
  fine.marks_periodic_sides = slab.marks_periodic_sides;
  std::vector<std::array<GlobalId, 2>> cell_keys(fine.cells.size());
  for_each_on_host("refine::children", parents, [&](Index p) {
    const SlabCell& parent = slab.cells[p];
    const Pattern& pattern = pattern_of(parent);
    const Node* const nodes = &node_of_copy[first_copy[p]];
    for (int i = 0; i < std::ssize(pattern.parts); ++i) {
      if (is_first_copy[first_copy[p] + i])
        fine.nodes[nodes[i].index] = make_node(slab, parent, pattern.parts[i], bulges).second;
    }
    for (int c = 0; c < std::ssize(pattern.children); ++c) {
      fine.cells[first_child[p] + c] = make_child(parent, pattern, c, nodes);
      cell_keys[first_child[p] + c] = {parent.id, c};
    }
  });

  const Numbering node_ids = number_keys(comm, std::move(node_keys));
  for (std::size_t i = 0; i < fine.nodes.size(); ++i) fine.nodes[i].id = node_ids.numbers[i];
  const Numbering cell_ids = number_keys(comm, std::move(cell_keys));
  for (std::size_t i = 0; i < fine.cells.size(); ++i) fine.cells[i].id = cell_ids.numbers[i];
  return fine;
}

std::array<GlobalId, max_corners + 1> count_shapes(const Communicator& comm, const Slab& slab) {
  std::array<GlobalId, max_corners + 1> counts{};
  for (const SlabCell& cell : slab.cells)
    ++counts[vertices_of(slab.dimension, cell.corners).size()];
  for (GlobalId& count : counts) count = comm.sum(count);
  return counts;
}

}  // namespace rankine
