// Says where a run broke down, why, and what to try.
#pragma once

#include <string>

#include "hydro/state/breakdown.hpp"
#include "hydro/state/host_state.hpp"

namespace rankine {

Breakdown failed_contact(const WorstCell& cell, bool is_cut_by_chord, CycleAndTime now);
Breakdown wall_crossing(const WorstCell& cell, CycleAndTime now);
Breakdown drive_too_abrupt(double dt, CycleAndTime now);

/// Examines the cells of a state on the host. Every method is collective.
class Diagnosis {
 public:
  Diagnosis(const Mesh& mesh, const Problem& problem, const HostState& state, CycleAndTime now)
      : mesh_(mesh), problem_(problem), state_(state), now_(now) {}

  /// Throws if a cell with its given volume has no valid state.
  void check_cells(std::span<const Real> volumes) const;
  /// Does the same with the volumes that the cells have once the nodes have moved for a time
  /// `drift`.
  void check_cells_after(Real drift) const;

  /// Throws if a cell's pressure or a sum over the mesh is not finite. A cycle would find the first
  /// only in its next step, and the second never.
  void check_finite(std::span<const Real> pressures, double sum) const;

  /// Throws a Breakdown that names the cell that limits the time step.
  [[noreturn]] void report_collapse(double dt) const;

  /// The number of cells that have tangled since time zero.
  GlobalId count_tangled() const;
  /// Names the most distorted cell, as one that a remap cannot untangle.
  [[noreturn]] void report_tangling() const;

  /// Returns text such as "cell 17 at (0.5, 1, 0), which has 0.01 of its first thickness".
  std::string describe_limiting_cell() const;

 private:
  WorstCell candidate(Cell cell, double score, int kind = 0) const;
  WorstCell limiting_cell() const;
  /// Evaluates `measure` on the rank that holds the cell, and returns the result on every rank.
  double measure_of(const WorstCell& cell, double (Diagnosis::*measure)(Cell) const) const;
  double thickness_ratio(Cell cell) const;
  double volume_ratio(Cell cell) const;
  double added_distortion(Cell cell) const;
  bool has_tangled(const WorstCell& cell) const;
  Breakdown breakdown(const WorstCell& cell, const char* cause, const std::string& what,
                      const std::string& advice) const;

  const Mesh& mesh_;
  const Problem& problem_;
  const HostState& state_;
  CycleAndTime now_;
};

}  // namespace rankine
