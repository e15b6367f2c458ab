#include "mesh/construct/periodic.hpp"

#include <bitset>
#include <map>
#include <sstream>

#include "accel/system/host_loops.hpp"
#include "comm/together.hpp"
#include "mesh/search/items_in_region.hpp"

namespace rankine {
namespace {

/// Two points are the same if they are closer than this share of a face's size.
constexpr double same_point = 1e-6;

/// A set of the offsets that `Periodicity::nearest_offsets` lists.
struct OffsetSet {
  std::bitset<27> members;

  static int index_of(const LatticeOffset& offset) {
    return 13 + offset[0] + 3 * offset[1] + 9 * offset[2];
  }
  void insert(const LatticeOffset& offset) { members.set(index_of(offset)); }
  bool contains(const LatticeOffset& offset) const {
    return std::ranges::all_of(offset, [](int times) { return std::abs(times) <= 1; }) &&
           members.test(index_of(offset));
  }
};

/// What a node has from the periodic faces around it.
struct NodeJoints {
  double tolerance = 0;  ///< It is zero unless the node is on a periodic face.
  OffsetSet offsets{};   ///< They lead to it from the partners of this rank's faces.
};

/// A face's centre or a node, after a translation.
struct Translated {
  Point source;
  double tolerance;
  GlobalId number = 0;
  int rank = 0;
  OffsetSet joints{};
  LatticeOffset offset{};
  Point at{};

  Bounds bounds() const { return Bounds{at, at}.widened(tolerance); }
};

std::string text_of(const Point& point) {
  std::ostringstream text;
  text << '(' << point.x << ", " << point.y << ", " << point.z << ')';
  return text.str();
}

/// The points of all ranks, under each offset from number `first_offset` on, that land on this
/// rank.
ItemsInRegion<Translated> translate(const Mesh& mesh, const std::vector<Translated>& points,
                                    int first_offset) {
  const Bounds mine = Bounds::around(mesh.positions);
  const Bounds whole = mesh.comm.all_reduce(mine);
  const std::vector<LatticeOffset> offsets = mesh.periodic.nearest_offsets();
  std::vector<Translated> moved;
  for (Translated point : points) {
    for (const LatticeOffset& offset : std::span(offsets).subspan(first_offset)) {
      point.offset = offset;
      point.at = point.source + mesh.periodic.shift(offset);
      if (point.bounds().overlaps(whole)) moved.push_back(point);
    }
  }
  return {mesh.comm, mine, moved};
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
std::vector<NodeJoints> match_faces(const PeriodicRecipe& recipe, const Mesh& mesh,
                                    std::vector<bool>& joined) {
  std::vector<Translated> centres;
  for (const Face face : recipe.faces) {
    const Point centre = mesh.centre(face);
    centres.push_back({centre, same_point * norm(mesh.centre(mesh.vertices(face)[0]) - centre)});
  }
  const auto translated = translate(mesh, centres, 1);
  std::vector<NodeJoints> joints(mesh.nodes().size());
  std::array<double, 3> uses{};
  together(mesh.comm, [&] {
    for (std::size_t i = 0; i < centres.size(); ++i) {
      const Face face = recipe.faces[i];
      const Point at = centres[i].source;
      translated.visit_within({at, at}, [&](const Translated& other) {
        joined[face.index] = true;
        for (int t = 0; t < 3; ++t) uses[t] += std::abs(other.offset[t]);
        for (const Node node : mesh.vertices(face)) {
          joints[node.index].tolerance = centres[i].tolerance;
          joints[node.index].offsets.insert(other.offset);
        }
      });
      if (recipe.joins_all && !joined[face.index])
        throw bad_input(
            "mesh.periodic: the face at " + text_of(at) +
            " is on a periodic side, but no face of the other side is a translation of it");
    }
  });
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

/// For each other rank, the representatives that it shares, by the number of their primaries.
using SharedNodes = std::map<int, std::map<GlobalId, Node>>;

void find_images(const ItemsInRegion<Translated>& translated, Node node, Mesh& mesh,
                 std::map<GlobalId, Node>& first_images, SharedNodes& shared) {
  const Point at = mesh.centre(node);
  PeriodicNode image{node, mesh.node_number(node), {}, at};
  std::set<int> ranks;
  for (const Translated& other : images_at(translated, at)) {
    if (other.offset == LatticeOffset{} && other.number != mesh.node_number(node))
      throw bad_input(
          "mesh.periodic: a thin wall must not reach a periodic boundary, as one does at " +
          text_of(at));
    if (other.number < image.primary) image = {node, other.number, other.offset, other.source};
    ranks.insert(other.rank);
  }
  mesh.periodic.nodes.push_back(image);
  const Node representative = first_images.try_emplace(image.primary, node).first->second;
  mesh.periodic.representatives[node.index] = representative;
  for (const int rank : ranks) shared[rank][image.primary] = representative;
  // This removes the round-off of the mesher.
  mesh.positions[node.index] = image.primary_position + mesh.periodic.shift(image.offset);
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
  const std::vector<NodeJoints> joints = match_faces(recipe, mesh, joined);
  remove_joined_faces(joined, mesh);

  std::vector<Translated> nodes;
  for (Index n = 0; n < mesh.nodes().size(); ++n) {
    if (joints[n].tolerance > 0)
      nodes.push_back({mesh.positions[n], joints[n].tolerance, mesh.node_number(Node{n}),
                       mesh.comm.rank(), joints[n].offsets});
  }
  const auto translated = translate(mesh, nodes, 0);
  periodic.representatives =
      tabulate_on_host("mesh::periodic", joints.size(), [](Index n) { return Node{n}; });
  std::map<GlobalId, Node> first_images;
  SharedNodes shared;
  together(mesh.comm, [&] {
    for (Index n = 0; n < mesh.nodes().size(); ++n) {
      if (joints[n].tolerance > 0) find_images(translated, {n}, mesh, first_images, shared);
    }
  });

  shared.erase(mesh.comm.rank());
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
