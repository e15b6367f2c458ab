#include "hydro/motion/rezone.hpp"

#include "hydro/flops.hpp"
#include "hydro/motion/rezone/distortion.hpp"
#include "hydro/motion/rezone/winslow.hpp"

namespace rankine::motion {

namespace {

/// A node on any outer face but a wall stays with the material, and so does a node of a solid.
std::vector<Index> index_boundary(const Topology& topology, const State& state,
                                  const std::vector<Node>& boundary) {
  const Mesh& mesh = topology.mesh();
  std::vector<Node> staying;
  for (Index f = 0; f < mesh.faces().size(); ++f) {
    if (topology.beyond_faces()[f] != wall_side)
      std::ranges::copy(mesh.vertices(Face{f}), std::back_inserter(staying));
  }
  const std::vector<bool> is_solid = state.solid_cells();
  for (Index c = 0; c < mesh.cells().size(); ++c) {
    if (is_solid[c]) std::ranges::copy(mesh.vertices(Cell{c}), std::back_inserter(staying));
  }
  // The plan brings in the faces and the cells of the other ranks, and those at a node's periodic
  // images.
  const AssemblyPlan plan(mesh, staying);
  std::vector<Index> indices(mesh.nodes().size(), remap::inner_node);
  for (Index i = 0; i < std::ssize(boundary); ++i) indices[boundary[i].index] = i;
  for (Index n = 0; n < mesh.nodes().size(); ++n) {
    if (!plan.node_terms[n].empty()) indices[n] = remap::fixed_node;
  }
  return indices;
}

}  // namespace

Rezone::Rezone(const State& state, remap::Workspace& work, Boundaries& boundaries)
    : work_(work),
      boundaries_(boundaries),
      boundary_indices_(state.queue, "remap::boundary_indices",
                        index_boundary(work.topology, state, boundaries.nodes().to_host())),
      along_walls_(state.queue, "remap::along_walls", boundaries.nodes().size()),
      along_initial_walls_(state.queue, "remap::along_initial_walls", along_walls_.size()) {
  boundaries.find_wall_projections(along_initial_walls_, true);
}

Real Rezone::least_quality(const State& state) const {
  const remap::RecordView paths =
      work_.fill_paths(state, state.position.read(), work_.topology.initial_positions());
  with_geometry(state.geometry, [&]<Geometry G>(std::integral_constant<Geometry, G>) {
    const Stage stage(
        state.queue, "remap::quality",
        work_.paths().bytes() + work_.topology.corner_nodes().bytes() + state.mass.bytes(),
        flops::of_remap(G).quality * state.cells().size());
    for_each_batch(state.queue, "remap::quality", state.cells().size(),
                   remap::MeasureDistortion<G>{work_.mesh<G>(), paths, state.material.read(),
                                               state.strengths.read(), work_.cell_values.write()});
  });
  return -work_.largest_cell_value();
}

void Rezone::smooth(const State& state, const Field<Node, Real3>& positions, int sweeps) const {
  boundaries_.find_wall_projections(along_walls_);
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    const remap::RecordView paths =
        work_.fill_paths(state, positions.read(), work_.topology.initial_positions());
    const Stage stage(
        state.queue, "remap::rezone",
        work_.paths().bytes() + 2 * work_.topology.corner_nodes().bytes() + positions.bytes(),
        flops::of_remap(state.geometry).rezone * state.nodes().size());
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
