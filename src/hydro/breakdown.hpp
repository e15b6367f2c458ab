// Says where a run broke down, and what to try. All collective, and every rank throws.
#pragma once

#include "hydro/host_state.hpp"

namespace rankine {

struct Moment {
  GlobalId cycle;
  double time;
};

/// Throws if a cell is inside out once the nodes have drifted for `drift`, or is not finite.
void check_cells(const Mesh& mesh, const HostState& state, Real drift, Moment moment);

/// Blames the cell that has been squeezed the most.
[[noreturn]] void report_collapse(const Mesh& mesh, const HostState& state, double dt,
                                  Moment moment);

}  // namespace rankine
