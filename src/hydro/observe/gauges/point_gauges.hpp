#pragma once

#include <span>

#include "hydro/observe/gauges/point_kernels.hpp"
#include "hydro/packages/package.hpp"

namespace rankine::gauges {

/// The gauges at points. Each rank samples those that it holds into a batch of rows in pinned
/// memory, without flushing the state. Everything is collective.
class PointGauges {
 public:
  /// `numbers` are the gauges' indices in the problem.
  PointGauges(Core& core, const BoundaryLayout& layout, std::vector<int> numbers, Index rows);

  /// Asks for the present state as a row. Unless the state is flushed, the row must wait for its
  /// energies, so call the next three methods in every step, in this order.
  void request(Index row, bool remapped);
  void sample_if_flushed();
  /// Call this when the deferred energy update is queued.
  void sample_beside_cycle();
  /// Makes later work on the state wait for that sample.
  void join();

  /// Call this before a remap moves the mesh past the material.
  void note_followed_points();

  /// Returns the first rows, one after another, on the root rank. The state must be flushed. The
  /// next sample overwrites them.
  std::span<const Sample> gather(Index rows);

  /// Notes where the gauges are.
  void remember(Progress& progress) const;

 private:
  PointGauges(Core& core, const CellsAcross& across, std::vector<int> numbers, Index rows);

  Locator locator() const;
  void sample(const Queue& queue);
  /// Offers a cell to each fixed point that has lost its material, if one is near.
  void search(const Queue& queue);
  /// Tells all ranks of the probes that have left one. Returns whether there were any.
  bool hand_over(const Queue& queue);

  Core& core_;
  Queue side_queue_;  ///< On a GPU, a sample is taken here beside the pass over the nodes.
  std::vector<int> numbers_;
  bool has_followers_ = false;
  bool has_fixed_ = false;
  Index requested_row_ = -1;
  bool remapped_ = false;  ///< Whether the mesh was remapped just before that row.
  bool side_is_busy_ = false;
  Field<Cell, Corners> corners_;
  NumArray<Index> across_;
  NumArray<CellImage> ghosts_;
  NumArray<Index> surface_cells_;
  NumArray<Probe> probes_;
  NumArray<double> offers_;
  NumArray<int> lost_;
  NumArray<Sample> samples_;
};

}  // namespace rankine::gauges
