#pragma once

#include "hydro/boundary/host/faces.hpp"
#include "mesh/field.hpp"

namespace rankine::contact {

/// The nodes' current positions, extrapolated at constant velocity over the time `ahead`.
struct Positions {
  FieldView<Node, const Real3> position;
  FieldView<Node, const Real3> velocity;
  Real pending_drift;  ///< The time for which the fused cycle has yet to move the nodes.
  Real ahead;

  RANKINE_FUNCTION Point operator()(Node node) const {
    const Real3& u = velocity[node];
    return vector_cast<double>(madd(ahead, u, madd(pending_drift, u, position[node])));
  }
  RANKINE_FUNCTION FacePoints operator()(const FaceNodes& nodes) const {
    return {(*this)(nodes[0]), (*this)(nodes[1]), (*this)(nodes[2]), (*this)(nodes[3])};
  }
};

}  // namespace rankine::contact
