#pragma once

#include "hydro/remap/mesh_view.hpp"
#include "hydro/remap/records.hpp"
#include "hydro/remap/sweep.hpp"
#include "hydro/state/state.hpp"

namespace rankine::remap {

/// A node's record is its path: x, then y, and then its velocity.
template <int D>
struct PathRecord {
  static constexpr int from = 0, to = D, velocity = 2 * D, size = 3 * D;
};

/// A batch of cells as their nodes follow their paths.
template <Geometry G, class T>
RANKINE_FUNCTION SweepingCell<G, T> sweeping_cell(const MeshView<G>& mesh, const RecordView& paths,
                                                  const Batch<T>& cells) {
  constexpr int D = dimension_of<G>;
  return SweepingCell<G, T>([&](unsigned axes) {
    const auto path = paths.gather<0, 2 * D>(mesh.nodes(cells, axes));
    return std::array<Vector<T, D>, 2>{path.template vector<D>(PathRecord<D>::from),
                                       path.template vector<D>(PathRecord<D>::to)};
  });
}

/// What a remap shares with the choice of its target. Everything is collective.
class Workspace {
 public:
  Workspace(Topology& mesh_topology, const State& state);

  template <Geometry G>
  MeshView<G> mesh() const {
    return {topology.corner_nodes(), topology.sides_across(), topology.node_corners(),
            ring_shares_.read()};
  }

  /// Gives each node and each ghost a path, with the state's velocity.
  RecordView fill_paths(const State& state, const NodeVectors& from, const NodeVectors& to);
  const Records& paths() const { return paths_; }

  /// What `Remap::sweep` would return, for a third of its cost.
  Real largest_loss(const State& state, const NodeVectors& target);

  /// The largest of `cell_values` on any rank.
  Real largest_cell_value() const;
  /// The share of this rank's `cell_values` that are above zero.
  double share_of_positive_values() const;

  Topology& topology;
  Field<Cell, Real> cell_values;  ///< A batch cannot reduce, so it stores its terms here.

 private:
  Records paths_;
  Field<Cell, std::array<Real, 4>> ring_shares_;
};

}  // namespace rankine::remap
