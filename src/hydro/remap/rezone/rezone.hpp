#pragma once

#include "hydro/remap/rezone/distortion.hpp"
#include "hydro/remap/rezone/winslow.hpp"
#include "hydro/remap/transport.hpp"

namespace rankine::remap {

/// Chooses better positions for the nodes of an ALE mesh. Everything is collective.
template <Geometry G>
class Rezone {
 public:
  Rezone(Core& core, const Layout& layout, const RemapMesh& mesh, Transport<G>& transport)
      : state_(core.state),
        boundaries_(core.boundaries),
        transport_(transport),
        mesh_(mesh.view<G>()),
        initial_{mesh.initial_position.read(), 1},
        boundary_moves_(core.mesh.comm.any(
            std::count(layout.on_moving_boundary.begin(), layout.on_moving_boundary.end(), 1) > 0)),
        boundary_indices_(state_.queue, "remap::boundary_indices",
                          index_boundary(layout, boundaries_.nodes().to_host())),
        along_walls_(state_.queue, "remap::along_walls", boundaries_.nodes().size()),
        target_(state_.queue, "remap::target", state_.nodes()) {}

  /// Notes where a step starts, since part of its motion may be taken back.
  void before_step() const { copy_own(state_.position, target_); }

  /// Fills the target, or returns false if the mesh is good enough as it is.
  bool choose_target() {
    const Real quality = least_quality();
    if (quality >= Real(0.5)) return false;
    // The worse the mesh, the more of the step's motion is taken back. Cells at a boundary that
    // moves would be crushed or stretched by that.
    const Real share = boundary_moves_ ? 0 : lesser(2 - 4 * quality, Real(1));
    const Records& paths = transport_.fill_paths({target_.read(), share}, initial_);
    boundaries_.find_wall_projections(along_walls_);
    const Stage stage(state_.queue, "remap::rezone");
    for_each_batch(state_.queue, "remap::rezone", state_.nodes().size(),
                   WinslowSweep<G>{mesh_, paths.view(), boundary_indices_.data(),
                                   along_walls_.data(), target_.data()});
    boundaries_.return_to_curved_walls(target_);
    return true;
  }

  NodeVectors target() const { return target_.read(); }

 private:
  static std::vector<Index> index_boundary(const Layout& layout,
                                           const std::vector<Node>& boundary) {
    std::vector<Index> indices(layout.on_moving_boundary.size(), inner_node);
    for (Index i = 0; i < std::ssize(boundary); ++i) indices[boundary[i].index] = i;
    for (std::size_t n = 0; n < indices.size(); ++n) {
      if (layout.on_moving_boundary[n] != 0) indices[n] = fixed_node;
    }
    return indices;
  }

  Real least_quality() {
    const Records& paths = transport_.fill_paths({initial_.goal, 0}, initial_);
    {
      const Stage stage(state_.queue, "remap::quality");
      for_each_batch(state_.queue, "remap::quality", state_.cells().size(),
                     MeasureDistortion<G>{mesh_, paths.view(), transport_.cell_values()});
    }
    return -transport_.largest_cell_value();
  }

  State& state_;
  Boundaries& boundaries_;
  Transport<G>& transport_;
  MeshView<G> mesh_;
  Towards initial_;
  bool boundary_moves_;
  NumArray<Index> boundary_indices_;
  NumArray<Real3x3> along_walls_;
  Field<Node, Real3> target_;  ///< Until the target is chosen, it holds the start of the step.
};

}  // namespace rankine::remap
