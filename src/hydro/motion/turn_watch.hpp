#pragma once

#include "accel/real3x3.hpp"
#include "hydro/state/positions.hpp"
#include "mesh/mesh.hpp"

namespace rankine::motion {

/// A vortex or a shear draws cells out into slivers that never fold, but cannot follow the
/// flow. The cell kernel does not see that, since they are still parallelepipeds. Unlike a
/// compression, such a flow turns many cells, so this class follows a sample of them. Every method
/// is collective.
class TurnWatch {
 public:
  TurnWatch(const Queue& queue, const Mesh& mesh, const Positions& x);

  /// The sum of the samples' scores.
  GlobalId score(const Positions& x) const;

  struct Sample {
    Corners corners;
    Matrix3<double> initial_inverse;  ///< The inverse of the cell's axes at time zero.
  };

 private:
  Communicator comm_;
  int dimension_;
  NumArray<Sample> samples_;
  NumArray<double> cosines_;  ///< Those of the turns that score 1, 2, 3 and so on.
};

}  // namespace rankine::motion
