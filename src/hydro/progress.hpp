#pragma once

#include <array>
#include <vector>

#include "accel/portability.hpp"

namespace rankine {

/// How far a run has come. With a HostState, it is all that a restart needs. The members' names are
/// keys of the checkpoint format.
struct Progress {
  GlobalId cycle = 0;
  double time = 0;
  double last_dt = 0;
  double next_dt = 0;  ///< The next step, before the boundaries or the end time shorten it.
  double boundary_work = 0;
  double source_work = 0;
  bool remapping = false;  ///< Whether the mesh has stopped being purely Lagrangian.
  GlobalId remaps = 0;

  // On an Eulerian mesh, the swept share is the largest share of a cell that has flowed out of it
  // since the last remap.
  double swept_share = 0;      ///< Its value at the last measurement, or zero after a remap.
  double unmeasured_time = 0;  ///< The time since then.
  double sweep_rate = 0;       ///< The rate at which it was growing.

  /// For each gauge, its impulse, or the cell that it follows and its coordinates there.
  std::vector<std::array<double, 4>> gauges;
};

}  // namespace rankine
