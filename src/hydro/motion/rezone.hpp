#pragma once

#include "hydro/remap/remap.hpp"

namespace rankine::motion {

/// Finds better positions for the nodes, by Winslow's equations. Everything is collective.
class Rezone {
 public:
  Rezone(Core& core, const remap::Layout& layout, Remap& remap);

  /// The least q of all corners of the present mesh. See rezone/distortion.hpp.
  Real least_quality() const;

  /// Applies that many Jacobi sweeps to positions that are near the present ones.
  void smooth(const Field<Node, Real3>& positions, int sweeps) const;

 private:
  Core& core_;
  Remap& remap_;
  NumArray<Index> boundary_indices_;
  NumArray<Real3x3> along_walls_;
  NumArray<Real3x3> along_initial_walls_;
};

}  // namespace rankine::motion
