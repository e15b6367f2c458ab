#pragma once

#include "hydro/state/host_state.hpp"

namespace rankine {

/// A state together with the fields that follow from it, for output. It drops the limiter's fields.
struct Snapshot : HostState, DerivedFields<HostField> {
  Snapshot(const Mesh& mesh, const Problem& problem, HostState state);

  /// The share of each cell's volume that a material fills.
  HostArray<Real> fractions_of(int wanted) const;
};

}  // namespace rankine
