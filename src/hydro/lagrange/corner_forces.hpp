#pragma once

#include <optional>

#include "hydro/lagrange/cycle.hpp"

namespace rankine::plain {

/// The plain cycle's force on every corner of every cell, and the way in which they reach the
/// nodes.
class CornerForces {
 public:
  /// Collective.
  CornerForces(const Queue& queue, Topology& topology, ForceAssembly method);

  /// Element N c + k belongs to corner k of cell c. It holds the force, and the corner's share of
  /// the cell's divergence.
  const NumArray<Real4>& at_corners() const { return at_corners_; }

  /// Brings each node the forces of all of its cells, from this rank and from others. Collective.
  const Assembly& assemble();

 private:
  CornerNodes cell_nodes_;
  int corners_;
  Assembly assembly_;
  NumArray<Real4> at_corners_;
  std::optional<NumArray<Real, 2>> atomic_sums_;  ///< Only `ForceAssembly::atomic` has these.
};

}  // namespace rankine::plain
