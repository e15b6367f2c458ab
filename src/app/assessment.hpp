// Computes the parts of a Summary that need a pass over the state. It is collective.
#pragma once

#include "hydro/state/snapshot.hpp"
#include "io/run/summary.hpp"

namespace rankine {

/// Fills in the total volume, the state hash and, if the deck names an exact solution, the errors
/// against it. A solution that has a 1D profile is also written to exact.csv.
void assess_state(const Deck& deck, const Mesh& mesh, const Snapshot& snapshot,
                  const std::filesystem::path& folder, Summary& summary);

}  // namespace rankine
