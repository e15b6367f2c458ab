#pragma once

#include "hydro/state/host_state.hpp"

namespace rankine {

/// One over the longest step that each cell allows, as the models find it.
HostArray<double> step_rates(const Mesh& mesh, const Problem& problem, const HostState& state);

}  // namespace rankine
