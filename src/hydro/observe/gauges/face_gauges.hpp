#pragma once

#include "hydro/boundary/boundaries.hpp"

namespace rankine::gauges {

/// One gauge's part in one node of the boundary.
struct GaugedNode {
  Index node;  ///< Its index among the boundary's nodes.
  int gauge;
  unsigned floors;  ///< It has a bit for each of the node's walls that is a floor of the gauge.
};

/// The gauges on faces. In each step, a kernel stores the impulse that each node of each gauge has
/// taken. They are added up only when a batch is full. Everything is collective.
class FaceGauges {
 public:
  /// The boundaries must record their impulses. `numbers` are the gauges' indices in the problem.
  FaceGauges(const Queue& queue, const Mesh& mesh, const Problem& problem,
             const BoundaryLayout& layout, const DrawnWalls& walls, const std::vector<int>& numbers,
             Index most_rows);

  /// The length of a batch, which is less than `most_rows` if that would take much memory.
  Index rows() const { return rows_; }

  void sample(const Boundaries& boundaries, Index row, Real dt) const;

  /// Returns each gauge's impulse in the step of each of the first rows, row after row.
  std::vector<Point> gather(Index rows) const;

 private:
  Communicator comm_;
  Queue queue_;
  int gauge_count_;
  Index term_count_;
  Index rows_ = 0;
  std::vector<Index> piece_starts_;  ///< The nodes are added up in short pieces, each of one gauge.
  std::vector<int> piece_gauges_;
  NumArray<GaugedNode> nodes_;
  NumArray<std::uint8_t>
      covered_;  ///< At gauge × terms + term, whether the gauge has that face corner.
  NumArray<Real3> impulses_;
};

}  // namespace rankine::gauges
