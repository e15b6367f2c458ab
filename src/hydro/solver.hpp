#pragma once

#include <memory>
#include <optional>

#include "accel/queue.hpp"
#include "hydro/observe/diagnosis/diagnosis.hpp"
#include "hydro/observe/gauges/host/sites.hpp"
#include "hydro/progress.hpp"
#include "hydro/state/host_state.hpp"
#include "hydro/state/totals.hpp"

namespace rankine {

/// The implementations of the cycle. `fused` recomputes the last step's forces, and `fused_storing`
/// stores them. `plain` gathers the forces at the nodes, and `plain_atomic` adds them with atomics.
enum class Kernels { fused, fused_storing, plain, plain_atomic };

constexpr bool is_fused(Kernels kernels) {
  return kernels == Kernels::fused || kernels == Kernels::fused_storing;
}

/// Advances a problem in time. The mesh must outlive the solver. Every method is collective.
class Solver {
 public:
  /// Starts at time zero, or continues from `progress`.
  Solver(const Queue& queue, const Mesh& mesh, const Problem& problem, Kernels kernels,
         HostState state, const std::optional<Progress>& progress = {});
  ~Solver();

  /// Takes one step, which does not pass `end`. The step's global reduction also carries a
  /// `request` from each rank, and the largest is returned. On a breakdown it throws, and the state
  /// remains that of the step's start.
  int step(double end, int request = 0);

  /// Waits for the last step's kernels.
  void wait() const;
  /// Completes the updates that the last step deferred. Reading the state does this too.
  void flush();

  /// Throws if a node has gone through a wall. Call this at the end time, since `step` checks only
  /// in some cycles. Before that, it would change what the later checks see.
  void check_walls();

  /// The problem, with only those materials present that the run has.
  const Problem& problem() const;
  /// For the log, which walls hold a solid and which let it go.
  const std::vector<std::string>& wall_notes() const;

  GlobalId cycle() const;
  double time() const;
  double last_dt() const;
  MeshStage mesh_stage() const;
  bool is_remapping() const { return mesh_stage() != MeshStage::lagrangian; }
  GlobalId remaps() const;
  /// Most models store their forces, even if they were asked to recompute them.
  Kernels kernels() const;
  /// The longest step that the cells allowed, in the last cycle.
  double cell_limit() const { return cell_limit_; }

  /// Makes room for output, until the next step. `state` does this too.
  void release_work_arrays();

  /// Whether rows of the gauges have come from the device. It is the same on every rank.
  bool has_gauge_rows() const;
  /// Returns the gauges' rows that have come from the device since the last call, on the root rank.
  /// With `all`, it first fetches the rest.
  std::vector<GaugeRow> take_gauge_rows(bool all);

  Progress progress();
  Totals totals();
  /// With the progress, this is all that a restart needs.
  HostState state();
  /// An Eulerian mesh moves for a few steps between remaps. This is the state that a remap would
  /// give now, and the run goes on without that remap. On other meshes it is the state itself.
  HostState state_on_fixed_mesh();

 private:
  struct Parts;

  struct ChosenStep {
    double dt;
    double longest_next;
  };
  ChosenStep choose_step(double end);
  bool has_crossed_wall();
  void mend_mesh();
  void finish_gauge_batch();
  Progress progress_and_work();

  /// Finds the cell that has broken down in the middle of a step of length `dt`, and throws.
  [[noreturn]] void report_breakdown(Real dt);
  [[noreturn]] void report_tangling();

  std::unique_ptr<Parts> parts_;
  double cell_limit_ = 0;
  std::optional<Totals> totals_;  ///< They are kept until the next step.
};

}  // namespace rankine
