// A link joins two sides, each of which is a set of nodes. A face is on a side if all of its
// vertices are. The translation is measured between the sides.

#include "io/gmsh/periodic_sides.hpp"

#include <fmt/format.h>

#include "comm/together.hpp"
#include "hydro/state/host/describe.hpp"
#include "mesh/construct/periodic.hpp"
#include "mesh/search/bounds.hpp"

namespace rankine {
namespace {

using NodeTags = std::set<GlobalId>;
using PositionsByTag = std::map<GlobalId, Point>;

struct LinkedSides {
  const GmshLink* link;
  std::array<NodeTags, 2> paired;  ///< The nodes of its pairs.
  std::array<NodeTags, 2> whole;   ///< The nodes of its entities.
  bool uses_pairs = true;
  Point translation{};

  const NodeTags& side(int which) const { return uses_pairs ? paired[which] : whole[which]; }
};

/// The nodes of an entity and of its parts, from all ranks.
NodeTags gather_entity_nodes(const Communicator& comm, const GmshContents& contents,
                             const GmshEntity& entity) {
  std::vector<GlobalId> tags;
  std::set<GmshEntity> visited;
  for (std::vector<GmshEntity> waiting{entity}; !waiting.empty();) {
    const GmshEntity next = waiting.back();
    waiting.pop_back();
    if (!visited.insert(next).second) continue;
    if (const auto nodes = contents.entity_nodes.find(next); nodes != contents.entity_nodes.end())
      std::ranges::copy(nodes->second, std::back_inserter(tags));
    if (const auto parts = contents.entity_parts.find(next); parts != contents.entity_parts.end())
      std::ranges::copy(parts->second, std::back_inserter(waiting));
  }
  tags = comm.all_gather(tags);
  return {tags.begin(), tags.end()};
}

/// The links of curves in 2D, or of surfaces in 3D. Those of lower dimension follow from them.
std::vector<LinkedSides> links_of_faces(const Communicator& comm, const GmshContents& contents) {
  std::vector<LinkedSides> all;
  for (const GmshLink& link : contents.links) {
    if (link.entities[0].dimension != contents.dimension - 1) continue;
    LinkedSides& sides = all.emplace_back(LinkedSides{&link, {}, {}});
    for (const int which : {0, 1}) {
      for (const auto& pair : link.node_pairs) sides.paired[which].insert(pair[which]);
      sides.whole[which] = gather_entity_nodes(comm, contents, link.entities[which]);
    }
  }
  return all;
}

/// The positions of the links' nodes, from all ranks. Nodes that are no cell's corner are left out.
PositionsByTag gather_linked_positions(const Communicator& comm, const Slab& slab,
                                       const std::vector<LinkedSides>& links) {
  NodeTags linked;
  for (const LinkedSides& sides : links) {
    for (const int which : {0, 1}) {
      linked.insert(sides.paired[which].begin(), sides.paired[which].end());
      linked.insert(sides.whole[which].begin(), sides.whole[which].end());
    }
  }
  std::vector<SlabNode> mine;
  std::ranges::copy_if(slab.nodes, std::back_inserter(mine),
                       [&](const SlabNode& node) { return linked.contains(node.id); });
  PositionsByTag positions;
  for (const SlabNode& node : comm.all_gather(mine)) positions[node.id] = node.position;
  return positions;
}

template <class Tags>
bool is_face_within(const Slab& slab, const CellSide& face, const Tags& tags) {
  const ShortList<Node> vertices =
      vertices_of(slab.dimension, slab.cells[face.cell.index].corners, face.side);
  return vertices.size() >= slab.dimension && std::ranges::all_of(vertices, [&](Node node) {
           return tags.contains(slab.nodes[node.index].id);
         });
}

std::vector<CellSide> faces_within(const Slab& slab, const PositionsByTag& positions) {
  std::vector<CellSide> faces;
  for (Index c = 0; c < std::ssize(slab.cells); ++c) {
    for (int side = 0; side < side_count(slab.dimension); ++side) {
      if (is_face_within(slab, {{c}, side}, positions)) faces.push_back({{c}, side});
    }
  }
  return faces;
}

/// Marks those of the faces that are on either side, and returns whether any rank has some.
bool mark_faces(const Communicator& comm, const LinkedSides& sides,
                const std::vector<CellSide>& faces, Slab& slab) {
  bool found = false;
  for (const CellSide& face : faces) {
    if (!is_face_within(slab, face, sides.side(0)) && !is_face_within(slab, face, sides.side(1)))
      continue;
    slab.cells[face.cell.index].periodic_sides.insert(face.side);
    found = true;
  }
  return comm.any(found);
}

SharedError link_fault(const GmshContents& contents, const GmshLink& link,
                       const std::string& what) {
  return SharedError(
      bad_input(fmt::format("{}: the periodic link of {} {} and {} {}", contents.name,
                            contents.dimension == 2 ? "curves" : "surfaces", link.entities[0].tag,
                            link.entities[1].tag, what)));
}

/// A link with no face is harmless only if it is of a part that was not saved.
void refuse_lost_faces(const GmshContents& contents, const LinkedSides& sides,
                       const PositionsByTag& positions) {
  const auto is_in_mesh = [&](GlobalId tag) { return positions.contains(tag); };
  if (sides.paired[0].empty() || !std::ranges::all_of(sides.paired[0], is_in_mesh)) return;
  throw link_fault(contents, *sides.link,
                   "pairs nodes but no whole face, as gmsh -refine leaves a side that is in no "
                   "physical group. Put it in one, or use mesh.refine");
}

Point measure_translation(const GmshContents& contents, const LinkedSides& sides,
                          const PositionsByTag& positions) {
  std::array<Bounds, 2> bounds;
  for (const int which : {0, 1}) {
    for (const GlobalId tag : sides.side(which)) {
      if (positions.contains(tag)) bounds[which].add(positions.at(tag));
    }
  }
  Point translation = bounds[0].low - bounds[1].low;
  if (!is_finite(translation))
    throw link_fault(contents, *sides.link,
                     "has only one side in the mesh. Put both in a physical group");

  const double length = norm(translation);
  const auto differs = [&](const Point& step) {
    return !(norm(step - translation) < same_translation * length);
  };
  const auto pair_differs = [&](const std::array<GlobalId, 2>& pair) {
    return positions.contains(pair[0]) && positions.contains(pair[1]) &&
           differs(positions.at(pair[0]) - positions.at(pair[1]));
  };
  if (sides.link->turns || differs(bounds[0].high - bounds[1].high) ||
      std::ranges::any_of(sides.link->node_pairs, pair_differs))
    throw link_fault(contents, *sides.link,
                     "is a rotation or a reflection, and only translations are supported");

  // The mesher's round-off must not tilt a translation that is along an axis.
  constexpr double round_off = 1e-9;
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(translation[axis]) < round_off * length) translation[axis] = 0;
  }
  return translation;
}

/// Returns the shortest independent translations, and makes each link's an exact sum of them.
std::vector<Point> fit_lattice(const GmshContents& contents, std::vector<LinkedSides>& links) {
  std::vector<Point> translations;
  translations.reserve(links.size());
  for (const LinkedSides& sides : links) translations.push_back(sides.translation);
  std::ranges::stable_sort(translations, {}, [](const Point& step) { return norm(step); });
  Periodicity lattice;
  lattice.translations = independent_translations(translations);

  const std::vector<LatticeOffset> offsets = lattice.nearest_offsets();
  for (LinkedSides& sides : links) {
    const auto fitting = std::ranges::find_if(offsets, [&](const LatticeOffset& offset) {
      return norm(lattice.shift(offset) - sides.translation) <
             same_translation * norm(sides.translation);
    });
    if (fitting == offsets.end())
      throw link_fault(contents, *sides.link,
                       fmt::format("has the translation {}, which does not fit those of the other "
                                   "links: a mesh has one period in each direction",
                                   describe(sides.translation)));
    sides.translation = lattice.shift(*fitting);
  }
  return lattice.translations;
}

void align_pairs(const std::vector<LinkedSides>& links, PositionsByTag positions, Slab& slab) {
  // A corner is the copy of a copy, once for each dimension.
  for (int pass = 0; pass < slab.dimension; ++pass) {
    for (const LinkedSides& sides : links) {
      for (const auto& [copy, original] : sides.link->node_pairs) {
        if (positions.contains(copy) && positions.contains(original))
          positions[copy] = positions[original] + sides.translation;
      }
    }
  }
  for (SlabNode& node : slab.nodes) {
    if (positions.contains(node.id)) node.position = positions[node.id];
  }
}

SharedError no_links(const GmshContents& contents) {
  return SharedError(bad_input(fmt::format(
      "{}: mesh.periodic is true, but the file has no translation between {}; in Gmsh, use "
      "Periodic {}{}",
      contents.name, contents.dimension == 2 ? "curves" : "surfaces",
      contents.dimension == 2 ? "Curve" : "Surface",
      contents.version == 2 ? ". MSH 2.2 keeps only the links of sides that are in a physical "
                              "group; put them in one, or save the mesh as 4.1"
                            : "")));
}

}  // namespace

void mark_periodic_sides(const Communicator& comm, const GmshContents& contents, Slab& slab) {
  std::vector<LinkedSides> links = links_of_faces(comm, contents);
  const PositionsByTag positions = gather_linked_positions(comm, slab, links);
  const std::vector<CellSide> faces = faces_within(slab, positions);

  std::vector<LinkedSides> joining;
  for (LinkedSides& sides : links) {
    // Gmsh writes no pairs for an extruded or a transfinite side, and only the old ones when it
    // refines a file. The link's entities then say what is joined.
    sides.uses_pairs = mark_faces(comm, sides, faces, slab);
    if (!sides.uses_pairs && !mark_faces(comm, sides, faces, slab)) {
      refuse_lost_faces(contents, sides, positions);
      continue;
    }
    sides.translation = measure_translation(contents, sides, positions);
    joining.push_back(std::move(sides));
  }
  if (joining.empty()) throw no_links(contents);

  slab.translations = fit_lattice(contents, joining);
  slab.marks_periodic_sides = true;
  align_pairs(joining, positions, slab);
}

}  // namespace rankine
