#include "io/gmsh/folds.hpp"

#include <fmt/format.h>

#include "comm/numbering.hpp"
#include "comm/together.hpp"
#include "hydro/state/host/describe.hpp"
#include "hydro/state/worst_cell.hpp"

namespace rankine {
namespace {

/// A face with its orientation. In a valid mesh, the two cells that share a face list its vertices
/// in opposite directions.
struct DirectedFace {
  VertexKey vertices;
  bool ascending;

  auto operator<=>(const DirectedFace&) const = default;
};

DirectedFace directed_face(const Slab& slab, const ShortList<Node>& nodes) {
  const auto id_of = [&](Node node) { return slab.nodes[node.index].id; };
  const int count = nodes.size();
  const auto lowest = static_cast<int>(std::ranges::min_element(nodes, {}, id_of) - nodes.begin());
  const bool ascending =
      count == 2 ? lowest == 0
                 : id_of(nodes[(lowest + 1) % count]) < id_of(nodes[(lowest + count - 1) % count]);
  return {key_of(nodes, id_of), ascending};
}

template <class Visit>
void visit_faces(const Slab& slab, const Visit& visit) {
  for (const SlabCell& cell : slab.cells) {
    for (int side = 0; side < side_count(slab.dimension); ++side) {
      const ShortList<Node> nodes = vertices_of(slab.dimension, cell.corners, side);
      if (nodes.size() >= slab.dimension) visit(cell, nodes);
    }
  }
}

}  // namespace

void refuse_folds(const Communicator& comm, const std::string& name, const Slab& slab) {
  std::vector<DirectedFace> faces;
  std::vector<int> rendezvous_ranks;
  visit_faces(slab, [&](const SlabCell&, const ShortList<Node>& nodes) {
    faces.push_back(directed_face(slab, nodes));
    rendezvous_ranks.push_back(rendezvous_rank(comm, faces.back().vertices.back()));
  });
  const std::vector<char> repeated = find_repeated(Route(comm, rendezvous_ranks), faces);

  WorstCell fold;
  auto is_repeated = repeated.begin();
  visit_faces(slab, [&](const SlabCell& cell, const ShortList<Node>& nodes) {
    if (*is_repeated++ != 0) fold.merge({0, cell.id, slab.mean_position(nodes)});
  });
  fold = comm.all_reduce(fold);
  if (!fold.found()) return;
  throw SharedError(bad_input(fmt::format(
      "{}: the mesh folds over itself at {}, where element {} and its neighbour lie on the same "
      "side of their face. Mesh it again; look for a curve loop that crosses itself, or a "
      "transfinite patch with its corners out of order",
      name, describe(fold.position), fold.cell_id)));
}

}  // namespace rankine
