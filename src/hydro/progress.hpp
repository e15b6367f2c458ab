#pragma once

#include <array>
#include <vector>

#include "accel/portability.hpp"

namespace rankine {

/// How the surface has moved since the last search for contact, in the sizes of its faces.
struct SurfaceChecks {
  GlobalId measured_cycle = -1;
  double measured_time = 0;
  double travel = 0;        ///< The largest displacement at that measurement.
  double speed = 0;         ///< The largest speed then.
  double closing_rate = 0;  ///< The largest of the last step's pairs, in their cells' thicknesses.
  double usual_step = 0;    ///< About the longest of the last hundred.
};

/// On an Eulerian mesh, what the gauges on faces took between the last two remaps.
struct RemapInterval {
  GlobalId cycle = 0;  ///< That of the last remap.
  double time = 0;
  GlobalId steps = 0;                           ///< Those since the remap before it.
  std::vector<std::array<double, 3>> impulses;  ///< Each gauge's total at the last remap.
  std::vector<std::array<double, 3>> forces;    ///< Each gauge's mean over the interval.
};

/// What the gauges keep of a run.
struct GaugeRecord {
  /// For each gauge, its impulse, or the cell that holds its point and the coordinates there.
  std::vector<std::array<double, 4>> gauges;
  /// For each gauge at a point, which periodic image of that cell it is in.
  std::vector<std::array<int, 3>> gauge_offsets;
  RemapInterval gauge_interval;  ///< Only the root rank keeps it up to date.
};

/// How the mesh moves at present. A run passes through these stages in order, and never goes back.
enum class MeshStage { lagrangian, smoothed, eulerian };

/// How far a run has come. With a HostState, it is all that a restart needs. The members' names are
/// keys of the checkpoint format.
struct Progress : GaugeRecord {
  GlobalId cycle = 0;
  double time = 0;
  double last_dt = 0;
  double next_dt = 0;  ///< The next step, before the boundaries or the end time shorten it.
  double boundary_work = 0;
  double source_work = 0;
  MeshStage stage = MeshStage::lagrangian;
  GlobalId remaps = 0;
  /// The last cycle in which a smoothed mesh tried to become Eulerian, or zero if it never has.
  GlobalId return_cycle = 0;
  bool is_returning = false;  ///< Whether it is on its way there, at the pace of a slow flow.
  GlobalId remap_cycle = 0;   ///< That of an Eulerian mesh's last remap.

  // On an Eulerian mesh, the swept share is the largest share of a cell that has flowed out of it
  // since the last remap.
  double swept_share = 0;      ///< Its value at the last measurement, or zero after a remap.
  double unmeasured_time = 0;  ///< The time since then.
  double sweep_rate = 0;       ///< The rate at which it was growing.

  bool mesh_has_returned() const { return swept_share == 0 && unmeasured_time == 0; }

  SurfaceChecks surface;
  int crossed_checks = 0;  ///< The checks in a row that have found a node beyond a wall.
};

}  // namespace rankine
