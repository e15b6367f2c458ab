#pragma once

#include "hydro/gauges/point_kernels.hpp"
#include "hydro/packages/package.hpp"

namespace rankine::gauges {

/// The gauges at points. Each rank samples those that it holds into a batch of rows on the device,
/// without flushing the state. Everything is collective.
class PointGauges {
 public:
  /// `numbers` are the gauges' indices in the problem.
  PointGauges(Core& core, const BoundaryLayout& layout, std::vector<int> numbers, Index rows);

  /// Call this before anything changes the state of a finished step, such as a flush or a remap.
  void catch_up();
  void sample(Index row, bool remapped);
  /// Waits until the last sample has read the nodes.
  void wait() const { side_queue_.barrier(); }

  /// Returns the first rows, one after another, with the best sample of any rank. The state must be
  /// flushed.
  std::vector<Sample> gather(Index rows);

  /// Notes where the following gauges are.
  void remember(Progress& progress) const;

 private:
  Locator locator() const;
  CatchUp take_incomplete_row();
  /// After a remap, any rank may hold a point that another held.
  void share_followed_points();

  Core& core_;
  Queue side_queue_;  ///< On a GPU, a sample is taken here while the next cycle runs.
  std::vector<int> numbers_;
  bool has_followers_ = false;
  bool searched_ = false;  ///< Whether all cells have been searched once.
  Index incomplete_row_ = -1;
  Field<Cell, Corners> corners_;
  NumArray<Index> across_;
  NumArray<Index> surface_cells_;
  NumArray<Probe> probes_;
  NumArray<double> finds_;
  NumArray<int> lost_;
  NumArray<Sample> samples_;
};

}  // namespace rankine::gauges
