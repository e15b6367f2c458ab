#pragma once

#include "hydro/state/state.hpp"
#include "mesh/mesh.hpp"

namespace rankine {

/// A smooth shear draws cells out into slivers that never fold, but can no longer follow the flow.
/// The cell kernel does not see that, since they are still parallelepipeds. Such a shear covers
/// many cells, so this class follows a sample of them. Every method is collective.
class ShearWatch {
 public:
  ShearWatch(const Mesh& mesh, const State& state);

  static bool is_due(GlobalId cycle) { return cycle % 128 == 0; }

  /// The nodes have yet to move for a time `pending_drift`.
  bool finds_slivers(Real pending_drift) const;

  struct Sample {
    Corners corners;
    Matrix3<double> initial_inverse;  ///< The inverse of the cell's axes at time zero.
  };

 private:
  Communicator comm_;
  int dimension_;
  const State& state_;
  NumArray<Sample> samples_;
};

}  // namespace rankine
