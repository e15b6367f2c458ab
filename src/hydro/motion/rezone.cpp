#include "hydro/motion/rezone.hpp"

#include "hydro/models/models.hpp"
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

std::vector<Index> index_boundary(const remap::Layout& layout, const std::vector<Node>& boundary) {
  std::vector<Index> indices(layout.on_moving_boundary.size(), remap::inner_node);
  for (Index i = 0; i < std::ssize(boundary); ++i) indices[boundary[i].index] = i;
  for (std::size_t n = 0; n < indices.size(); ++n) {
    if (layout.on_moving_boundary[n] != 0) indices[n] = remap::fixed_node;
  }
  return indices;
}

}  // namespace

Rezone::Rezone(Core& core, const remap::Layout& layout, Remap& remap)
    : core_(core),
      remap_(remap),
      boundary_indices_(core.state.queue, "remap::boundary_indices",
                        index_boundary(layout, core.boundaries.nodes().to_host())),
      along_walls_(core.state.queue, "remap::along_walls", core.boundaries.nodes().size()),
      along_initial_walls_(core.state.queue, "remap::along_initial_walls", along_walls_.size()) {
  for_each(core.state.queue, "remap::initial_walls", Range(along_walls_.size()),
           ProjectOntoDrawnWalls{core.boundaries.conditions().drawn, along_initial_walls_.write()});
}

Real Rezone::least_quality() const {
  const State& state = core_.state;
  const remap::Records& paths =
      remap_.fill_paths({state.position.read(), 1}, {remap_.initial_position(), 1});
  with_geometry(state.geometry, [&]<Geometry G>(std::integral_constant<Geometry, G>) {
    const Stage stage(state.queue, "remap::quality");
    for_each_batch(
        state.queue, "remap::quality", state.cells().size(),
        remap::MeasureDistortion<G>{remap_.mesh().view<G>(), paths.view(), remap_.cell_values()});
  });
  return -remap_.largest_cell_value();
}

void Rezone::smooth(const Field<Node, Real3>& positions, int sweeps) const {
  const State& state = core_.state;
  core_.boundaries.find_wall_projections(along_walls_);
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    const remap::Records& paths =
        remap_.fill_paths({positions.read(), 1}, {remap_.initial_position(), 1});
    const Stage stage(state.queue, "remap::rezone");
    with_geometry(state.geometry, [&]<Geometry G>(std::integral_constant<Geometry, G>) {
      for_each_batch(state.queue, "remap::rezone", state.nodes().size(),
                     remap::WinslowSweep<G>{remap_.mesh().view<G>(), paths.view(),
                                            boundary_indices_.data(), along_walls_.data(),
                                            along_initial_walls_.data(), positions.data()});
    });
    core_.boundaries.return_to_curved_walls(positions);
  }
}

}  // namespace rankine::motion
