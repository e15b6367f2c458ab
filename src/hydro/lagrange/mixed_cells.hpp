// Brings the parts of the mixed cells through a step, by physics/closure.hpp. Both functions need a
// flushed state.
#pragma once

#include "hydro/state/state.hpp"
#include "mesh/topology.hpp"

namespace rankine {

/// Before the step, gives the cycle the pressure and the sound speeds of each mixed cell.
void find_mixed_pressures(Topology& topology, const State& state, Real dt);

/// After the step, divides each mixed cell's strain and work among its parts.
void share_mixed_work(Topology& topology, const State& state);

}  // namespace rankine
