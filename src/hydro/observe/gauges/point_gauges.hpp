#pragma once

#include <span>

#include "hydro/observe/gauges/point_kernels.hpp"
#include "hydro/progress.hpp"
#include "mesh/topology.hpp"

namespace rankine::gauges {

/// The gauges at points. Each rank samples those that it holds into a batch of rows in pinned
/// memory, without flushing the state. Everything is collective.
class PointGauges {
 public:
  /// `numbers` are the gauges' indices in the problem.
  PointGauges(const Queue& queue, Topology& topology, const Problem& problem,
              const Progress& progress, const Positions& x, std::vector<int> numbers, Index rows);

  /// Asks for the present state as a row. Unless the state is flushed, the row must wait for its
  /// energies, so call the next three methods in every step, in this order.
  void request(Index row, bool remapped, Real dt);
  void sample_if_flushed(const Observed& state);
  /// Call this when the deferred energy update is queued.
  void sample_beside_cycle(const Observed& state);
  /// Makes later work on the state wait for that sample.
  void join();

  /// Call this before a remap moves the mesh past the material.
  void note_followed_points(const Positions& x);

  /// Returns the first rows, one after another, on the root rank. The state must be flushed. The
  /// next sample overwrites them.
  std::span<const Sample> gather(const Observed& state, Index rows);

  /// Notes where the gauges are.
  void remember(GaugeRecord& record) const;

 private:
  Locator locator(const Positions& x) const;
  void sample(const Queue& queue, const Observed& state);
  /// Offers a cell to each fixed point that has lost its material, if one is near.
  void search(const Queue& queue, const Observed& state);
  /// Tells all ranks of the probes that have left one. Returns whether there were any.
  bool hand_over(const Queue& queue);

  const Mesh& mesh_;
  Geometry geometry_;
  Queue queue_;
  Queue side_queue_;  ///< On a GPU, a sample is taken here beside the pass over the nodes.
  std::vector<int> numbers_;
  bool has_followers_ = false;
  bool has_fixed_ = false;
  Index requested_row_ = -1;
  bool remapped_ = false;  ///< Whether the mesh was remapped just before that row.
  Real dt_ = 0;            ///< The step before that row.
  bool side_is_busy_ = false;
  CornerNodes corners_;
  CellTable across_;
  NumArray<CellImage> ghosts_;
  NumArray<Index> surface_cells_;
  NumArray<Probe> probes_;
  NumArray<double> offers_;
  NumArray<int> lost_;
  NumArray<Sample> samples_;
};

}  // namespace rankine::gauges
