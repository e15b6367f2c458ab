#include "hydro/remap/host/layout.hpp"

#include "accel/system/host_loops.hpp"
#include "hydro/remap/host/edges.hpp"
#include "hydro/state/host_geometry.hpp"

namespace rankine::remap {
namespace {

HostArray<Index> match_neighbours(const Mesh& mesh, const Layout& layout) {
  const Index cells = mesh.cells().size();
  HostArray<Index> neighbours(std::size_t{1} * side_count(mesh.dimension) * cells);
  for_each_on_host("remap::neighbours", Blocks(cells), [&](Index c) {
    for (int side = 0; side < side_count(mesh.dimension); ++side) {
      const Index across =
          side_across(mesh.dimension, layout.ghosted.corners, layout.node_corners, {{c}, side});
      neighbours[side * cells + c] =
          across < 0 ? closed_side : across / max_sides * max_corners + across % max_sides;
    }
  });
  return neighbours;
}

/// A ghost gets its shares from its owner, since its own position would round differently.
HostArray<Real> share_masses(const Mesh& mesh, const Layout& layout) {
  std::vector<std::array<double, max_corners>> shares(layout.ghosted.corners.size());
  for_each_on_host("remap::shares", Blocks(mesh.corners.size()), [&](Index c) {
    shares[c] = mass_shares(Geometry::axisymmetric, corner_points(mesh.corners[c], mesh.positions));
  });
  layout.cell_halo.exchange(mesh.comm, shares);
  return tabulate_on_host("remap::shares", shares.size() * max_corners, [&](Index i) {
    return static_cast<Real>(shares[i / max_corners][i % max_corners]);
  });
}

/// Gives a node's flag to every rank that holds it or one of its images.
void spread_flags(const Mesh& mesh, std::vector<std::uint8_t>& flags) {
  const Periodicity& periodic = mesh.periodic;
  for (const PeriodicNode& image : periodic.nodes)
    flags[periodic.representative(image.node).index] |= flags[image.node.index];
  const auto theirs = exchange_with(mesh.comm, mesh.summing_neighbours(),
                                    [&](Node node) { return flags[node.index]; });
  auto flag = theirs.begin();
  for (const Neighbour& neighbour : mesh.summing_neighbours()) {
    for (const Node node : neighbour.nodes) flags[node.index] |= *flag++;
  }
  for (const PeriodicNode& image : periodic.nodes)
    flags[image.node.index] = flags[periodic.representative(image.node).index];
}

std::vector<Index> indices_of(const std::vector<Node>& nodes) {
  std::vector<Index> indices(nodes.size());
  std::ranges::transform(nodes, indices.begin(), &Node::index);
  return indices;
}

}  // namespace

Layout::Layout(const Mesh& mesh, const Problem& problem, const std::vector<int>& conditions)
    : ghosted(mesh),
      cell_halo(plan_from_owners(mesh.comm, ghosted.cells, mesh.first_cell,
                                 received_items(mesh.comm, ghosted.cells))),
      node_halo(plan_from_owners(mesh.comm, ghosted.nodes, mesh.first_node,
                                 received_items(mesh.comm, ghosted.nodes))),
      copy_halo(plan_from_owners(mesh.comm, ghosted.nodes, mesh.first_node,
                                 indices_of(mesh.periodic.copies()))),
      node_corners(ghosted.list_node_corners(mesh)),
      neighbours(match_neighbours(mesh, *this)),
      on_moving_boundary(mesh.nodes().size()) {
  list_edges(problem.geometry(mesh.dimension), *this);
  if (problem.axisymmetric) corner_shares = share_masses(mesh, *this);

  Index next_open_side = first_open_side;
  for (Index f = 0; f < mesh.faces().size(); ++f) {
    const auto [cell, side] = mesh.outer_faces[f];
    const BoundaryCondition& condition = problem.boundaries[conditions[f]];
    const bool leaks =
        condition.type == BoundaryCondition::Type::free && problem.motion == MeshMotion::eulerian;
    const Index code = condition.outside ? next_open_side-- : leaks ? free_side : closed_side;
    neighbours[side * mesh.cells().size() + cell.index] = code;
    if (code != closed_side && (open_cells.empty() || open_cells.back() != cell))
      open_cells.push_back(cell);
    if (condition.type == BoundaryCondition::Type::wall) continue;
    for (const Node node : mesh.vertices(Face{f})) on_moving_boundary[node.index] = 1;
  }
  spread_flags(mesh, on_moving_boundary);
}

}  // namespace rankine::remap
