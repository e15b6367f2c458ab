#include "app/simulation.hpp"

#include <cmath>

#include "accel/detail/buffer.hpp"
#include "accel/system/host_memory.hpp"
#include "app/assessment.hpp"
#include "app/conditions.hpp"
#include "app/console.hpp"
#include "app/report.hpp"
#include "app/signals.hpp"
#include "comm/environment.hpp"
#include "comm/together.hpp"
#include "hydro/observe/diagnosis/diagnosis.hpp"

namespace rankine {
namespace {

/// An action that one rank asks all ranks to take, because of its wall clock or a signal. The
/// largest value wins, and includes the smaller ones: a stop also writes a checkpoint.
enum Request { go_on, checkpoint, stop };

bool has_passed(double seconds, double minutes) { return minutes > 0 && seconds >= 60 * minutes; }

}  // namespace

Communicator configure_exchange(Communicator comm, const Execution& execution) {
  if (execution.backend != Backend::device) return comm;
  const std::optional<bool> able = mpi_is_gpu_aware();
  if (execution.gpu_aware_mpi.value_or(false) && !able.value_or(true)) {
    throw SharedError(bad_input(
        "execution.gpu_aware_mpi: is true, but this MPI says that it cannot read GPU memory"));
  }
  comm.set_gpu_aware(execution.gpu_aware_mpi.value_or(able.value_or(false)));
  return comm;
}

Simulation::Simulation(const Deck& deck, const Mesh& mesh, HostState state,
                       const std::optional<CheckpointHeader>& resumed, bool profile)
    : deck_(deck),
      mesh_(mesh),
      output_record_(resumed ? std::optional(resumed->ledger) : std::nullopt),
      queue_(deck.execution.runner()),
      solver_(queue_, mesh, deck.problem, deck.execution.kernels, std::move(state),
              resumed ? std::optional(resumed->progress) : std::nullopt),
      clock_(queue_, profile),
      energy_(mesh.comm, energy::find_meter(queue_.runner().info().bus)),
      first_cycle_(solver_.cycle()),
      setup_seconds_(process_seconds()) {
  deck_.problem = solver_.problem();
}

ExitCode Simulation::run(const RunFolder& folder, const std::vector<std::string>& notes) {
  const Communicator& comm = mesh_.comm;
  print_opening(deck_, mesh_, solver_.kernels(), queue_.runner(), notes, folder.path());
  for (const std::string& note : solver_.wall_notes()) say(comm, "wall", note);
  Recorder recorder(deck_, mesh_, solver_, folder, output_record_);
  if (at_limit())
    say(comm, "The run is already at time.end or time.max_cycles; raise it with --set to go on.");

  Summary summary;
  try {
    const bool stopped = !advance(recorder);
    recorder.complete_indexes();
    summary = conclude(recorder, folder, stopped);
  } catch (const Breakdown& breakdown) {
    record_breakdown(recorder, folder, breakdown);
  }
  on_root(comm, [&] { write_summary(folder.path() / "summary.json", deck_, summary); });
  print_closing(comm, deck_, summary, folder.path());

  for (const std::string& limit : summary.exceeded) {
    throw SharedError({Failure::verification,
                       fmt::format("verification failed: {} is {:.4g}, above its limit of {:g}",
                                   limit, summary.errors.at(limit),
                                   deck_.verification.value_or(Verification{}).limits.at(limit))});
  }
  return summary.status == "stopped" ? ExitCode::stopped_early : ExitCode::success;
}

bool Simulation::at_limit() const {
  return deck_.schedule.is_over(solver_.cycle(), solver_.time());
}

bool Simulation::advance(Recorder& recorder) {
  const Schedule& plan = deck_.schedule;
  const auto dumps_due_by = [&](double time) { return std::floor(time / plan.end * plan.dumps); };
  const auto every = [&](GlobalId cycles) { return cycles > 0 && solver_.cycle() % cycles == 0; };
  // A restarted run also writes a final checkpoint. Otherwise the one that it started from would
  // remain the newest.
  const bool keeps_checkpoints =
      plan.checkpoint_cycles > 0 || plan.checkpoint_minutes > 0 || output_record_.has_value();
  ProgressLine progress(mesh_.comm, plan, solver_.cycle(), solver_.time());
  Stopwatch since_checkpoint;

  const Region region("loop");
  mesh_.comm.barrier();
  while (!at_limit()) {
    energy_.run();
    std::optional<LoopClock::Cycle> timer(std::in_place, clock_);
    const double before = solver_.time();
    const Request mine =
        stop_signalled() || has_passed(process_seconds(), plan.max_wall_minutes) ? stop
        : has_passed(since_checkpoint.seconds(), plan.checkpoint_minutes)        ? checkpoint
                                                                                 : go_on;
    const MeshStage stage = solver_.mesh_stage();
    const int request = solver_.step(plan.end, mine);
    if (solver_.mesh_stage() != stage) {
      const bool smoothed = solver_.mesh_stage() == MeshStage::smoothed;
      say(mesh_.comm,
          fmt::format("cycle {:>7}  the mesh {} at t = {:.5g}, so the run goes on as {}",
                      solver_.cycle(), smoothed ? "is about to tangle" : "cannot follow the flow",
                      solver_.time(), smoothed ? "ALE" : "Eulerian"));
    }

    const bool last = at_limit();
    const bool dump =
        plan.dumps > 0 && (last || dumps_due_by(solver_.time()) > dumps_due_by(before));
    const bool save =
        request != go_on || every(plan.checkpoint_cycles) || (last && keeps_checkpoints);
    const bool row = last || dump || request == stop || every(plan.history_cycles);
    report_fallen_step();
    // Only the final flush counts as loop time. An earlier flush is needed only for output, and
    // saves the next cycle no work, so it counts as output time.
    if (last || request == stop) solver_.flush();
    if (row || save) solver_.wait();
    timer.reset();
    if (last || dump || save) energy_.pause();

    if (solver_.time() >= plan.end) solver_.check_walls();
    // Write the checkpoint last, because a restart assumes that all output up to the checkpoint's
    // cycle has been written.
    if (row) recorder.write_history();
    recorder.write_gauges(last || save);
    if (dump) recorder.write_dump();
    if (save) {
      recorder.write_checkpoint();
      since_checkpoint = {};
    }
    progress.update(solver_.cycle(), solver_.time(), solver_.last_dt(), last || request == stop);
    if (request == stop && !last) return false;
  }
  return true;
}

void Simulation::report_fallen_step() {
  longest_step_ = std::max(longest_step_, solver_.last_dt());
  if (solver_.cell_limit() >= std::min(longest_step_ / 100, reported_step_ / 10)) return;
  reported_step_ = solver_.cell_limit();
  const HostState state = solver_.state();
  const Diagnosis diagnosis(mesh_, deck_.problem, state, {solver_.cycle(), solver_.time()});
  say(mesh_.comm,
      fmt::format("cycle {:>7}  the step has fallen from {:.3g} to {:.3g}; it is limited by {}",
                  solver_.cycle(), longest_step_, solver_.cell_limit(),
                  diagnosis.describe_limiting_cell()));
}

Summary Simulation::conclude(const Recorder& recorder, const RunFolder& folder, bool stopped) {
  const Phase phase("output::summary");
  const bool finished = solver_.time() >= deck_.schedule.end;
  Summary summary = summarize(recorder, stopped ? "stopped" : finished ? "finished" : "max_cycles");
  {
    const Snapshot snapshot(mesh_, deck_.problem, solver_.state_on_fixed_mesh());
    const Diagnosis diagnosis(mesh_, deck_.problem, snapshot, {summary.cycles, summary.time});
    diagnosis.check_cells(snapshot.volume);
    diagnosis.check_finite(snapshot.pressure, summary.totals.energy() + summary.energy_drift);
    // Until it starts to remap, an automatic mesh is known to have no tangled cell.
    const bool lagrangian = deck_.problem.motion == MeshMotion::lagrangian;
    if (lagrangian || solver_.is_remapping()) summary.tangled_cells = diagnosis.count_tangled();
    if (finished && !lagrangian && summary.tangled_cells > 0) diagnosis.report_tangling();
    assess_state(deck_, mesh_, snapshot, folder.path(), summary);
  }
  assess_resources(summary);
  return summary;
}

void Simulation::record_breakdown(Recorder& recorder, const RunFolder& folder,
                                  const Breakdown& breakdown) {
  recorder.write_history();
  recorder.write_gauges(true);
  recorder.complete_indexes();
  const std::string dump = recorder.write_breakdown_dump().string();
  Summary summary = summarize(recorder, "breakdown");
  summary.breakdown = breakdown;
  const Snapshot snapshot(mesh_, deck_.problem, solver_.state());
  summary.tangled_cells =
      Diagnosis(mesh_, deck_.problem, snapshot, {summary.cycles, summary.time}).count_tangled();
  assess_state(deck_, mesh_, snapshot, folder.path(), summary);
  assess_resources(summary);
  on_root(mesh_.comm, [&] { write_summary(folder.path() / "summary.json", deck_, summary); });
  const std::string message = breakdown.what();
  throw SharedError({breakdown.kind(), fmt::format("{}{} The last state is in {}.", message,
                                                   message.ends_with('.') ? "" : ".", dump)});
}

Summary Simulation::summarize(const Recorder& recorder, const std::string& status) {
  const Communicator& comm = mesh_.comm;
  Summary summary;
  summary.status = status;
  summary.cells = mesh_.global_cells;
  summary.nodes = mesh_.global_nodes;
  summary.dimension = mesh_.dimension;
  summary.ranks = comm.size();
  summary.threads = queue_.on_device() ? 1 : queue_.runner().info().units;
  summary.emulated = queue_.runner().info().emulated;
  summary.gpu_aware_mpi = comm.gpu_aware();
  summary.platform = describe_conditions(comm, queue_.runner(), energy_.meter());
  summary.cycles = solver_.cycle();
  summary.remaps = solver_.remaps();
  summary.kernels_used = solver_.kernels();
  summary.time = solver_.time();
  summary.totals = solver_.totals();
  summary.energy_drift = recorder.energy_drift(summary.totals);
  return summary;
}

void Simulation::assess_resources(Summary& summary) const {
  const Communicator& comm = mesh_.comm;
  summary.setup_seconds = setup_seconds_;
  summary.loop_seconds = clock_.seconds(comm);
  const double zone_cycles =
      static_cast<double>(summary.cells) * static_cast<double>(summary.cycles - first_cycle_);
  summary.zone_cycles_per_second = zone_cycles > 0 ? zone_cycles / summary.loop_seconds : 0;
  summary.peak_host_bytes = comm.max(static_cast<double>(peak_host_bytes()));
  summary.peak_device_bytes = comm.max(static_cast<double>(peak_device_bytes()));
  if (!summary.breakdown) summary.energy_used = energy_.total(zone_cycles);
  summary.profile = clock_.profile(comm);

  summary.phases = phase_times();
  summary.wall_seconds = process_seconds();
  summary.output_seconds =
      std::max(summary.wall_seconds - summary.setup_seconds - summary.loop_seconds, 0.0);
}

}  // namespace rankine
