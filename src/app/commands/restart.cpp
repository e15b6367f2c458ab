#include "accel/system/host_loops.hpp"
#include "app/capacity.hpp"
#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/report.hpp"
#include "app/simulation.hpp"
#include "comm/session.hpp"
#include "io/run/file_names.hpp"
#include "io/run/newer_results.hpp"
#include "io/run/saved_deck.hpp"

namespace rankine {
namespace {

/// Opens the newest intact checkpoint. The paths of newer, damaged ones are appended to `damaged`.
/// A copy under the name of another cycle is the last resort.
CheckpointReader newest_whole_checkpoint(const Communicator& comm, const RunFolder& folder,
                                         std::vector<std::filesystem::path>& damaged) {
  std::optional<CheckpointReader> copy;
  for (const std::filesystem::path& path : folder.checkpoints(comm)) {
    try {
      CheckpointReader checkpoint(comm, path);
      if (checkpoint_cycle(path.filename().string()) == checkpoint.header().progress.cycle)
        return checkpoint;
      if (!copy) copy = std::move(checkpoint);
    } catch (const SharedError& error) {
      if (error.kind() == Failure::bad_input) throw;
      if (!hdf5::is_damage(error))
        throw SharedError(system_failure("cannot read " + path.string() + ": " + error.what()));
      if (comm.is_root())
        warn(fmt::format("passing over {}, which is damaged: {}", path.string(), error.what()));
      damaged.push_back(path);
    }
  }
  if (copy) return *copy;
  throw SharedError(bad_input(folder.path().string() + " has no whole checkpoint"));
}

/// Returns true if the run was killed before its first checkpoint. It then starts again from t = 0,
/// so that a batch script that always restarts makes progress however early its last job was
/// killed.
bool must_start_afresh(const Communicator& comm, const Options& options) {
  const RunFolder folder = RunFolder::reopen(comm, options.input);
  if (!folder.checkpoints(comm).empty()) return false;
  return comm.any(together(comm, [&] {
    if (!comm.is_root() || !holds_killed_run(folder.path())) return false;
    parse_restart_deck(read_saved_deck(folder.path()).value_or(""), folder.path() / "deck.yaml",
                       options.overrides, {});
    warn(options.input + " was killed before its first checkpoint, so it starts again from t = 0");
    return true;
  }));
}

}  // namespace

ExitCode restart_command(const Communicator& comm, const Options& options) {
  report_long_setup(comm);
  if (must_start_afresh(comm, options)) {
    Options afresh = options;
    afresh.output = options.input;
    afresh.input = (*afresh.output / "deck.yaml").string();
    afresh.overwrite = true;
    return run_command(comm, afresh);
  }

  const RunFolder folder = RunFolder::reopen(comm, options.input);
  std::vector<std::filesystem::path> damaged;
  std::optional checkpoint = newest_whole_checkpoint(comm, folder, damaged);
  const CheckpointHeader header = checkpoint->header();
  const std::string source = checkpoint->path().string();
  const Deck deck = together(comm, [&] {
    Deck parsed =
        parse_restart_deck(header.deck, source, options.overrides, checkpoint->read_tables());
    if (parsed.schedule.end >= header.progress.time) return parsed;
    throw bad_input(fmt::format("time.end: {} is already at t = {}", source, header.progress.time));
  });
  on_root(comm, [&] {
    refuse_other_run(folder.path(), deck);
    if (!options.overwrite) refuse_loss_of_results(folder.path(), header, deck);
    folder.claim_for_restart(deck, header.ledger.next_dump());
  });

  const auto runtime = start_runtime(comm);
  const Region whole_run(deck.name);
  std::optional<Region> setup("setup");
  set_host_loop_backend(Runner(deck.execution.backend).backend());
  require_capacity(
      comm,
      {header.dimension, static_cast<double>(header.cells), static_cast<double>(header.nodes),
       static_cast<double>(header.outer_faces), true},
      deck.execution, deck.problem);
  const Mesh mesh =
      checkpoint->read_mesh(configure_exchange(comm, deck.execution), deck.execution.patch_cells);
  Simulation simulation(deck, mesh,
                        checkpoint->read_state(mesh, deck.problem.geometry(mesh.dimension)), header,
                        options.profile);
  setup.reset();
  checkpoint.reset();

  // The damaged files must not count towards the `checkpoint.keep` limit.
  on_root(comm, [&] {
    for (const auto& path : damaged) RunFolder::set_aside(path);
  });
  return simulation.run(folder, {"read from " + source});
}

}  // namespace rankine
