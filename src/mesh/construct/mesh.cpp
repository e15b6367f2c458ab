#include "mesh/mesh.hpp"

#include <atomic>
#include <limits>
#include <utility>

#include "accel/system/host_loops.hpp"
#include "accel/system/phases.hpp"
#include "mesh/construct/partition.hpp"
#include "mesh/construct/periodic.hpp"
#include "mesh/construct/surface.hpp"

namespace rankine {
namespace {

/// Copies the slab's cells in the given order. Their corners still index the slab's nodes. Returns
/// the sides that have labels.
HostArray<CellSide> copy_cells(const Slab& slab, const HostArray<Index>& order, Mesh& mesh) {
  mesh.global_cells = mesh.comm.sum(std::ssize(order));
  mesh.first_cell = mesh.comm.sum_before(std::ssize(order));
  mesh.corners.resize(order.size());
  mesh.cell_ids.resize(order.size());
  mesh.cell_labels.resize(order.size());
  return collect_on_host<CellSide>("mesh::cells", Blocks(order.size()),
                                   [&](Index c, auto& labelled) {
                                     const SlabCell& cell = slab.cells[order[c]];
                                     mesh.corners[c] = cell.corners;
                                     mesh.cell_ids[c] = cell.id;
                                     mesh.cell_labels[c] = cell.label;
                                     for (int side = 0; side < side_count(slab.dimension); ++side) {
                                       if (cell.side_labels[side] != 0)
                                         labelled.push_back({{c}, side});
                                     }
                                   });
}

/// Both lists of sides are in the order of the cells, so one pass tells inner faces from outer
/// ones.
void label_faces(const Slab& slab, const HostArray<Index>& order,
                 const HostArray<CellSide>& labelled, Mesh& mesh) {
  const auto label_of = [&](const CellSide& face) {
    return slab.cells[order[face.cell.index]].side_labels[face.side];
  };
  mesh.face_labels = tabulate_on_host("mesh::labels", mesh.outer_faces.size(),
                                      [&](Index f) { return label_of(mesh.outer_faces[f]); });
  auto outer = mesh.outer_faces.begin();
  for (const CellSide& face : labelled) {
    while (outer != mesh.outer_faces.end() && *outer < face) ++outer;
    if (outer != mesh.outer_faces.end() && *outer == face) continue;
    const ShortList<Node> vertices =
        vertices_of(slab.dimension, mesh.corners[face.cell.index], face.side);
    if (vertices.size() >= slab.dimension)
      mesh.labelled_inner_faces.try_emplace(label_of(face), slab.mean_position(vertices));
  }
}

PeriodicRecipe periodic_recipe(const Slab& slab, const HostArray<Index>& order, const Mesh& mesh) {
  PeriodicRecipe recipe{slab.translations, {}, slab.marks_periodic_sides};
  if (recipe.translations.empty()) return recipe;
  for (Index f = 0; f < mesh.faces().size(); ++f) {
    const auto [cell, side] = mesh.outer_faces[f];
    if (!slab.marks_periodic_sides || slab.cells[order[cell.index]].periodic_sides.contains(side))
      recipe.faces.push_back({f});
  }
  return recipe;
}

/// The nodes in the order in which the cells first use them.
HostArray<Node> nodes_by_first_use(const HostArray<Corners>& cells, std::size_t node_count) {
  auto first_corner = tabulate_on_host("mesh::first_use", node_count,
                                       [](Index) { return std::numeric_limits<Index>::max(); });
  for_each_on_host("mesh::first_use", Blocks(cells.size()), [&](Index c) {
    for (int k = 0; k < max_corners; ++k) {
      const std::atomic_ref first(first_corner[cells[c][k].index]);
      const Index corner = c * max_corners + k;
      Index seen = first.load(std::memory_order_relaxed);
      while (corner < seen &&
             !first.compare_exchange_weak(seen, corner, std::memory_order_relaxed)) {
      }
    }
  });
  return collect_on_host<Node>("mesh::first_use", Blocks(cells.size()), [&](Index c, auto& nodes) {
    for (int k = 0; k < max_corners; ++k) {
      if (first_corner[cells[c][k].index] == c * max_corners + k) nodes.push_back(cells[c][k]);
    }
  });
}

/// Moves the nodes that lower ranks own behind the others, and returns the number of those others.
Index put_owned_first(const Mesh& mesh, std::size_t node_count, HostArray<Node>& nodes) {
  if (mesh.comm.is_root()) return static_cast<Index>(nodes.size());
  std::vector<bool> owned(node_count, true);
  for (const Neighbour& neighbour : mesh.neighbours) {
    if (neighbour.rank > mesh.comm.rank()) break;
    for (const Node node : neighbour.nodes) owned[node.index] = false;
  }
  const auto others =
      std::ranges::stable_partition(nodes, [&](Node node) -> bool { return owned[node.index]; });
  return static_cast<Index>(others.begin() - nodes.begin());
}

/// Copies the slab's nodes in the mesh's own order, and renumbers the corners and the neighbours.
void copy_nodes(const HostArray<SlabNode>& nodes, Mesh& mesh) {
  HostArray<Node> order = nodes_by_first_use(mesh.corners, nodes.size());
  mesh.owned_node_count = put_owned_first(mesh, nodes.size(), order);
  HostArray<Node> renumbered(nodes.size());
  mesh.positions.resize(order.size());
  mesh.node_labels.resize(order.size());
  for_each_on_host("mesh::nodes", Blocks(order.size()), [&](Index n) {
    renumbered[order[n].index] = {n};
    mesh.positions[n] = nodes[order[n].index].position;
    mesh.node_labels[n] = nodes[order[n].index].label;
  });
  for_each_on_host("mesh::corners", Blocks(mesh.corners.size()), [&](Index c) {
    for (Node& node : mesh.corners[c]) node = renumbered[node.index];
  });
  for (Neighbour& neighbour : mesh.neighbours) {
    for (Node& node : neighbour.nodes) node = renumbered[node.index];
  }
}

void number_nodes(Mesh& mesh) {
  mesh.global_nodes = mesh.comm.sum(mesh.owned_node_count);
  mesh.first_node = mesh.comm.sum_before(mesh.owned_node_count);
  HostArray<GlobalId> numbers = tabulate_on_host("mesh::numbers", mesh.positions.size(),
                                                 [&](Index n) { return mesh.first_node + n; });
  copy_from_owners(mesh, numbers);
  mesh.unowned_numbers.assign(numbers.begin() + mesh.owned_node_count, numbers.end());
}

}  // namespace

Mesh::Mesh(const Communicator& communicator, Slab slab, int patch_cells)
    : comm(communicator), dimension(slab.dimension), labels(slab.labels) {
  const Phase partitioning("setup::partition");
  const HostArray<Index> order = partition(comm, slab, patch_cells);
  const HostArray<CellSide> labelled = copy_cells(slab, order, *this);

  const Phase finding_faces("setup::faces");
  const RankSurface surface{dimension, corners, slab.nodes, unmatched_sides(dimension, corners)};
  outer_faces = find_outer_faces(comm, surface);
  label_faces(slab, order, labelled, *this);
  neighbours = find_neighbours(comm, surface);

  const Phase numbering_nodes("setup::nodes");
  copy_nodes(slab.nodes, *this);
  const PeriodicRecipe recipe = periodic_recipe(slab, order, *this);
  slab = {};
  number_nodes(*this);
  join_periodic_faces(recipe, *this);

  const Phase cutting_patches("setup::patches");
  patches = cut_patches(dimension, corners, patch_cells);
}

}  // namespace rankine
