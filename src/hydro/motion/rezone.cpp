#include "hydro/motion/rezone.hpp"

#include "hydro/motion/rezone/distortion.hpp"
#include "hydro/motion/rezone/winslow.hpp"

namespace rankine::motion {

struct ProjectOntoDrawnWalls {
  ArrayView<const NodeWalls> drawn;
  ArrayView<Real3x3> projections;

  RANKINE_FUNCTION void operator()(Index i) const {
    boundary::Normals normals{};
    for (int w = 0; w < drawn[i].count; ++w) normals[w] = drawn[i].walls[w].normal;
    normals = boundary::orthonormal(normals);
    projections[i] = {boundary::along_walls({1, 0, 0}, normals),
                      boundary::along_walls({0, 1, 0}, normals),
                      boundary::along_walls({0, 0, 1}, normals)};
  }
};

namespace {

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

/// A node on any outer face but a wall stays with the material.
std::vector<Index> index_boundary(const Topology& topology, const std::vector<Node>& boundary) {
  const Mesh& mesh = topology.mesh();
  std::vector<std::uint8_t> is_fixed(mesh.nodes().size());
  for (Index f = 0; f < mesh.faces().size(); ++f) {
    if (topology.beyond_faces()[f] == wall_side) continue;
    for (const Node node : mesh.vertices(Face{f})) is_fixed[node.index] = 1;
  }
  spread_flags(mesh, is_fixed);
  std::vector<Index> indices(is_fixed.size(), remap::inner_node);
  for (Index i = 0; i < std::ssize(boundary); ++i) indices[boundary[i].index] = i;
  for (std::size_t n = 0; n < indices.size(); ++n) {
    if (is_fixed[n] != 0) indices[n] = remap::fixed_node;
  }
  return indices;
}

}  // namespace

Rezone::Rezone(const Queue& queue, remap::Workspace& work, Boundaries& boundaries)
    : work_(work),
      boundaries_(boundaries),
      boundary_indices_(queue, "remap::boundary_indices",
                        index_boundary(work.topology, boundaries.nodes().to_host())),
      along_walls_(queue, "remap::along_walls", boundaries.nodes().size()),
      along_initial_walls_(queue, "remap::along_initial_walls", along_walls_.size()) {
  for_each(queue, "remap::initial_walls", Range(along_walls_.size()),
           ProjectOntoDrawnWalls{boundaries.conditions().drawn, along_initial_walls_.write()});
}

Real Rezone::least_quality(const State& state) const {
  const remap::RecordView paths =
      work_.fill_paths(state, state.position.read(), work_.topology.initial_positions());
  with_geometry(state.geometry, [&]<Geometry G>(std::integral_constant<Geometry, G>) {
    const Stage stage(state.queue, "remap::quality");
    for_each_batch(state.queue, "remap::quality", state.cells().size(),
                   remap::MeasureDistortion<G>{work_.mesh<G>(), paths, work_.cell_values.write()});
  });
  return -work_.largest_cell_value();
}

void Rezone::smooth(const State& state, const Field<Node, Real3>& positions, int sweeps) const {
  boundaries_.find_wall_projections(along_walls_);
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    const remap::RecordView paths =
        work_.fill_paths(state, positions.read(), work_.topology.initial_positions());
    const Stage stage(state.queue, "remap::rezone");
    with_geometry(state.geometry, [&]<Geometry G>(std::integral_constant<Geometry, G>) {
      for_each_batch(state.queue, "remap::rezone", state.nodes().size(),
                     remap::WinslowSweep<G>{work_.mesh<G>(), paths, boundary_indices_.read(),
                                            along_walls_.read(), along_initial_walls_.read(),
                                            positions.write()});
    });
    boundaries_.return_to_curved_walls(state, positions);
  }
}

}  // namespace rankine::motion
