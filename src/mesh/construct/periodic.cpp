#include "mesh/construct/periodic.hpp"

#include <map>
#include <sstream>
#include <unordered_map>

#include "accel/system/host_loops.hpp"
#include "comm/together.hpp"
#include "mesh/search/items_in_region.hpp"

namespace rankine {
namespace {

constexpr const char* label = "mesh::periodic";

/// Two points are the same if they are closer than this share of a face's size.
constexpr double same_point = 1e-6;

/// A set of the offsets that `Periodicity::nearest_offsets` lists.
struct OffsetSet {
  std::uint32_t members;

  static int index_of(const LatticeOffset& offset) {
    return 13 + offset[0] + 3 * offset[1] + 9 * offset[2];
  }
  void insert(const LatticeOffset& offset) { members |= 1U << index_of(offset); }
  bool contains(const LatticeOffset& offset) const {
    return std::ranges::all_of(offset, [](int times) { return std::abs(times) <= 1; }) &&
           (members >> index_of(offset) & 1) != 0;
  }
};

/// What a node has from the periodic faces around it.
struct NodeJoints {
  double tolerance;   ///< It is zero unless the node is on a periodic face.
  OffsetSet offsets;  ///< They lead to it from the partners of this rank's faces.
};

/// A face's centre or a node, after a translation.
struct Translated {
  Point source;
  double tolerance;
  GlobalId number;
  int rank;
  OffsetSet joints;
  LatticeOffset offset;
  Point at;

  Bounds bounds() const { return Bounds{at, at}.widened(tolerance); }
};

std::string text_of(const Point& point) {
  std::ostringstream text;
  text << '(' << point.x << ", " << point.y << ", " << point.z << ')';
  return text.str();
}

/// The points of all ranks, under each offset from number `first_offset` on, that land on this
/// rank.
ItemsInRegion<Translated> translate(const Mesh& mesh, const HostArray<Translated>& points,
                                    int first_offset) {
  const Bounds mine = Bounds::around(mesh.positions);
  const Bounds whole = mesh.comm.all_reduce(mine);
  const std::vector<LatticeOffset> offsets = mesh.periodic.nearest_offsets();
  std::vector<Point> shifts(offsets.size());
  std::ranges::transform(offsets, shifts.begin(),
                         [&](const auto& offset) { return mesh.periodic.shift(offset); });
  return {mesh.comm, mine,
          collect_on_host<Translated>(label, Blocks(points.size()), [&](Index p, auto& moved) {
            Translated point = points[p];
            for (std::size_t o = first_offset; o < offsets.size(); ++o) {
              point.offset = offsets[o];
              point.at = point.source + shifts[o];
              if (point.bounds().overlaps(whole)) moved.push_back(point);
            }
          })};
}

void refuse_unused_translations(const Mesh& mesh, std::array<double, 3> uses) {
  mesh.comm.max_each(uses.data(), 3);
  for (std::size_t t = 0; t < mesh.periodic.translations.size(); ++t) {
    if (uses[t] > 0) continue;
    throw SharedError(bad_input("mesh.periodic: the translation " +
                                text_of(mesh.periodic.translations[t]) +
                                " takes no outer face to another"));
  }
}

/// Returns the joints of each node, and flags the faces that have a partner.
HostArray<NodeJoints> match_faces(const PeriodicRecipe& recipe, const Mesh& mesh,
                                  std::vector<bool>& joined) {
  const auto centres = tabulate_on_host(label, recipe.faces.size(), [&](Index i) {
    const Point centre = mesh.centre(recipe.faces[i]);
    const double size = norm(mesh.centre(mesh.vertices(recipe.faces[i])[0]) - centre);
    return Translated{centre, same_point * size, 0, 0, {}, {}, {}};
  });
  const auto translated = translate(mesh, centres, 1);
  struct Match {
    Index face;  ///< Its index in the recipe.
    LatticeOffset offset;
    ShortList<Node> vertices;
  };
  const auto matches = together(mesh.comm, [&] {
    return collect_on_host<Match>(label, Blocks(centres.size(), 1024), [&](Index i, auto& found) {
      const Point at = centres[i].source;
      translated.visit_within({at, at}, [&](const Translated& other) {
        found.push_back({i, other.offset, mesh.vertices(recipe.faces[i])});
      });
      if (recipe.joins_all && (found.empty() || found.back().face != i))
        throw bad_input(
            "mesh.periodic: the face at " + text_of(at) +
            " is on a periodic side, but no face of the other side is a translation of it");
    });
  });
  auto joints = tabulate_on_host(label, mesh.nodes().size(), [](Index) { return NodeJoints{}; });
  std::array<double, 3> uses{};
  for (const auto& [i, offset, vertices] : matches) {
    joined[recipe.faces[i].index] = true;
    for (int t = 0; t < 3; ++t) uses[t] += std::abs(offset[t]);
    for (const Node node : vertices) {
      joints[node.index].tolerance = centres[i].tolerance;
      joints[node.index].offsets.insert(offset);
    }
  }
  refuse_unused_translations(mesh, uses);

  // A rank may hold a node of a periodic face without holding the face.
  const auto theirs =
      exchange_with_neighbours(mesh, [&](Node node) { return joints[node.index].tolerance; });
  auto tolerance = theirs.begin();
  for (const Neighbour& neighbour : mesh.neighbours) {
    for (const Node node : neighbour.nodes)
      joints[node.index].tolerance = greater(*tolerance++, joints[node.index].tolerance);
  }
  return joints;
}

void remove_joined_faces(const std::vector<bool>& joined, Mesh& mesh) {
  Index kept = 0;
  for (std::size_t f = 0; f < joined.size(); ++f) {
    if (joined[f]) {
      mesh.periodic.face_labels.insert(mesh.face_labels[f]);
    } else {
      mesh.outer_faces[kept] = mesh.outer_faces[f];
      mesh.face_labels[kept++] = mesh.face_labels[f];
    }
  }
  mesh.outer_faces.resize(kept);
  mesh.face_labels.resize(kept);
  mesh.periodic.face_pairs = mesh.comm.sum(std::ssize(joined) - kept) / 2;
}

/// Of the nodes that the translations take to one point, those that a chain of joined faces
/// connects with the node that is there. The others are on the far side of a plate.
std::vector<Translated> images_at(const ItemsInRegion<Translated>& translated, const Point& at) {
  std::vector<Translated> found;
  translated.visit_within({at, at}, [&](const Translated& other) { found.push_back(other); });
  auto unreached = std::ranges::partition(found, [](const Translated& other) {
                     return other.offset == LatticeOffset{};
                   }).begin();
  for (auto from = found.begin(); from != unreached; ++from) {
    unreached = std::partition(unreached, found.end(), [&](const Translated& to) {
      return from->joints.contains({to.offset[0] - from->offset[0], to.offset[1] - from->offset[1],
                                    to.offset[2] - from->offset[2]});
    });
  }
  found.erase(unreached, found.end());
  return found;
}

struct FoundImages {
  PeriodicNode image;
  std::vector<int> other_ranks;  ///< Those that hold any of its images.
};

FoundImages find_images(const ItemsInRegion<Translated>& translated, Node node, const Mesh& mesh) {
  const Point at = mesh.centre(node);
  FoundImages found{{node, mesh.node_number(node), {}, at}, {}};
  for (const Translated& other : images_at(translated, at)) {
    if (other.offset == LatticeOffset{} && other.number != mesh.node_number(node))
      throw bad_input(
          "mesh.periodic: a thin wall must not reach a periodic boundary, as one does at " +
          text_of(at));
    if (other.number < found.image.primary)
      found.image = {node, other.number, other.offset, other.source};
    if (other.rank != mesh.comm.rank()) found.other_ranks.push_back(other.rank);
  }
  return found;
}

}  // namespace

std::vector<Point> independent_translations(const std::vector<Point>& translations) {
  std::vector<Point> kept;
  std::vector<Point> basis;
  for (const Point& translation : translations) {
    Point rest = translation;
    for (const Point& unit : basis) rest -= dot(rest, unit) * unit;
    if (!(norm(rest) > same_translation * norm(translation))) continue;
    kept.push_back(translation);
    basis.push_back(normalized(rest));
  }
  return kept;
}

void join_periodic_faces(const PeriodicRecipe& recipe, Mesh& mesh) {
  Periodicity& periodic = mesh.periodic;
  periodic.translations = independent_translations(recipe.translations);
  if (!periodic.any()) return;
  std::vector<bool> joined(mesh.faces().size());
  const HostArray<NodeJoints> joints = match_faces(recipe, mesh, joined);
  remove_joined_faces(joined, mesh);

  const auto nodes = collect_on_host<Node>(label, Blocks(joints.size()), [&](Index n, auto& found) {
    if (joints[n].tolerance > 0) found.push_back({n});
  });
  const auto translated = translate(mesh,
                                    tabulate_on_host(label, nodes.size(),
                                                     [&](Index i) {
                                                       const NodeJoints& joint =
                                                           joints[nodes[i].index];
                                                       return Translated{mesh.centre(nodes[i]),
                                                                         joint.tolerance,
                                                                         mesh.node_number(nodes[i]),
                                                                         mesh.comm.rank(),
                                                                         joint.offsets,
                                                                         {},
                                                                         {}};
                                                     }),
                                    0);
  std::vector<FoundImages> found(nodes.size());
  together(mesh.comm, [&] {
    for_each_on_host(label, Blocks(nodes.size(), 1024),
                     [&](Index i) { found[i] = find_images(translated, nodes[i], mesh); });
  });

  periodic.representatives =
      tabulate_on_host(label, joints.size(), [](Index n) { return Node{n}; });
  std::unordered_map<GlobalId, Node> first_images(found.size());
  // For each other rank, the representatives that it shares, by the number of their primaries.
  std::map<int, std::map<GlobalId, Node>> shared;
  for (const auto& [image, other_ranks] : found) {
    periodic.nodes.push_back(image);
    const Node representative = first_images.try_emplace(image.primary, image.node).first->second;
    periodic.representatives[image.node.index] = representative;
    for (const int rank : other_ranks) shared[rank][image.primary] = representative;
    // This removes the round-off of the mesher.
    mesh.positions[image.node.index] = image.primary_position + periodic.shift(image.offset);
  }
  for (const auto& [rank, held] : mesh.neighbours) {
    for (const Node node : held) {
      if (joints[node.index].tolerance == 0) shared[rank][mesh.node_number(node)] = node;
    }
  }
  for (const auto& [rank, by_number] : shared) {
    Neighbour& neighbour = periodic.neighbours.emplace_back(Neighbour{rank, {}});
    for (const auto& [number, node] : by_number) neighbour.nodes.push_back(node);
  }
}

}  // namespace rankine
