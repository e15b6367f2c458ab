#include "mesh/build/periodic.hpp"

#include <map>
#include <sstream>

#include "accel/system/host_loops.hpp"
#include "comm/together.hpp"
#include "mesh/search/items_in_region.hpp"

namespace rankine {
namespace {

/// Two points are the same if they are closer than this share of a face's size.
constexpr double same_point = 1e-6;

/// A face's centre or a node, after a translation.
struct Translated {
  Point source;
  double tolerance;
  GlobalId number = 0;
  int rank = 0;
  LatticeOffset offset{};
  Point at{};

  Bounds bounds() const { return Bounds{at, at}.widened(tolerance); }
};

std::string text_of(const Point& point) {
  std::ostringstream text;
  text << '(' << point.x << ", " << point.y << ", " << point.z << ')';
  return text.str();
}

std::vector<Point> independent(const std::vector<Point>& translations) {
  std::vector<Point> kept;
  std::vector<Point> basis;
  for (const Point& translation : translations) {
    Point rest = translation;
    for (const Point& unit : basis) rest -= dot(rest, unit) * unit;
    if (!(norm(rest) > 1e-6 * norm(translation))) continue;
    kept.push_back(translation);
    basis.push_back(normalized(rest));
  }
  return kept;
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

/// Returns each node's tolerance, which is zero unless the node is on a periodic face.
std::vector<double> remove_periodic_faces(Mesh& mesh) {
  std::vector<Translated> centres;
  for (Index f = 0; f < mesh.faces().size(); ++f) {
    const Point centre = mesh.centre(Face{f});
    centres.push_back({centre, same_point * norm(mesh.centre(mesh.vertices(Face{f})[0]) - centre)});
  }
  const auto translated = translate(mesh, centres, 1);
  std::vector<double> tolerances(mesh.nodes().size());
  std::array<double, 3> used{};
  Index kept = 0;
  for (Index f = 0; f < std::ssize(centres); ++f) {
    bool joined = false;
    translated.visit_within({centres[f].source, centres[f].source}, [&](const Translated& other) {
      joined = true;
      for (int t = 0; t < 3; ++t) used[t] += std::abs(other.offset[t]);
    });
    if (joined) {
      for (const Node node : mesh.vertices(Face{f})) tolerances[node.index] = centres[f].tolerance;
      mesh.periodic.face_labels.insert(mesh.face_labels[f]);
    } else {
      mesh.outer_faces[kept] = mesh.outer_faces[f];
      mesh.face_labels[kept++] = mesh.face_labels[f];
    }
  }
  mesh.outer_faces.resize(kept);
  mesh.face_labels.resize(kept);

  mesh.comm.max_each(used.data(), 3);
  for (std::size_t t = 0; t < mesh.periodic.translations.size(); ++t) {
    if (used[t] > 0) continue;
    throw SharedError(bad_input("mesh.periodic: the translation " +
                                text_of(mesh.periodic.translations[t]) +
                                " takes no outer face to another"));
  }

  // A rank may hold a node of a periodic face without holding the face.
  const auto theirs =
      exchange_with_neighbours(mesh, [&](Node node) { return tolerances[node.index]; });
  auto tolerance = theirs.begin();
  for (const Neighbour& neighbour : mesh.neighbours) {
    for (const Node node : neighbour.nodes)
      tolerances[node.index] = greater(*tolerance++, tolerances[node.index]);
  }
  return tolerances;
}

/// For each other rank, the representatives that it shares, by the number of their primaries.
using SharedNodes = std::map<int, std::map<GlobalId, Node>>;

void find_images(const ItemsInRegion<Translated>& translated, Node node, Mesh& mesh,
                 std::map<GlobalId, Node>& first_images, SharedNodes& shared) {
  const Point at = mesh.centre(node);
  PeriodicNode image{node, mesh.node_number(node), {}, at};
  std::set<int> ranks;
  translated.visit_within({at, at}, [&](const Translated& other) {
    if (other.offset == LatticeOffset{} && other.number != mesh.node_number(node))
      throw bad_input(
          "mesh.periodic: a thin wall must not reach a periodic boundary, as one does at " +
          text_of(at));
    if (other.number < image.primary) image = {node, other.number, other.offset, other.source};
    ranks.insert(other.rank);
  });
  mesh.periodic.nodes.push_back(image);
  const Node representative = first_images.try_emplace(image.primary, node).first->second;
  mesh.periodic.representatives[node.index] = representative;
  for (const int rank : ranks) shared[rank][image.primary] = representative;
  // This removes the round-off of the mesher.
  mesh.positions[node.index] = image.primary_position + mesh.periodic.shift(image.offset);
}

}  // namespace

void join_periodic_faces(const std::vector<Point>& translations, Mesh& mesh) {
  Periodicity& periodic = mesh.periodic;
  periodic.translations = independent(translations);
  if (!periodic.any()) return;
  const std::vector<double> tolerances = remove_periodic_faces(mesh);

  std::vector<Translated> nodes;
  for (Index n = 0; n < mesh.nodes().size(); ++n) {
    if (tolerances[n] > 0)
      nodes.push_back(
          {mesh.positions[n], tolerances[n], mesh.node_number(Node{n}), mesh.comm.rank()});
  }
  const auto translated = translate(mesh, nodes, 0);
  periodic.representatives =
      tabulate_on_host("mesh::periodic", tolerances.size(), [](Index n) { return Node{n}; });
  std::map<GlobalId, Node> first_images;
  SharedNodes shared;
  together(mesh.comm, [&] {
    for (Index n = 0; n < mesh.nodes().size(); ++n) {
      if (tolerances[n] > 0) find_images(translated, {n}, mesh, first_images, shared);
    }
  });

  shared.erase(mesh.comm.rank());
  for (const auto& [rank, held] : mesh.neighbours) {
    for (const Node node : held) {
      if (tolerances[node.index] == 0) shared[rank][mesh.node_number(node)] = node;
    }
  }
  for (const auto& [rank, by_number] : shared) {
    Neighbour& neighbour = periodic.neighbours.emplace_back(Neighbour{rank, {}});
    for (const auto& [number, node] : by_number) neighbour.nodes.push_back(node);
  }
}

}  // namespace rankine
