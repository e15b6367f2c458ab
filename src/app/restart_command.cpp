#include "app/capacity.hpp"
#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/simulation.hpp"
#include "comm/session.hpp"

namespace rankine {
namespace {

struct Choice {
  std::filesystem::path path;
  CheckpointHeader header;
  std::vector<std::filesystem::path> damaged;  ///< The newer ones.
};

Choice newest_whole_checkpoint(const Communicator& comm, const RunFolder& folder) {
  std::vector<std::filesystem::path> damaged;
  for (const GlobalId cycle : folder.checkpoint_cycles(comm)) {
    const std::filesystem::path path = folder.checkpoint(cycle);
    try {
      return {path, verify_checkpoint(comm, path), damaged};
    } catch (const SharedError& error) {
      if (error.code() == ExitCode::bad_input) throw;
      if (comm.is_root())
        fmt::print(stderr, "rankine: warning: passing over {}, which is damaged: {}\n",
                   path.string(), error.what());
      damaged.push_back(path);
    }
  }
  throw SharedError(bad_input(folder.path().string() + " has no whole checkpoint"));
}

}  // namespace

ExitCode restart_command(const Communicator& comm, const Options& options) {
  const Stopwatch since_start;
  const RunFolder folder = RunFolder::reopen(comm, options.input);
  const Choice choice = newest_whole_checkpoint(comm, folder);
  const CheckpointHeader& header = choice.header;
  const Deck deck = together(comm, [&] {
    Deck parsed = parse_restart_deck(header.deck, choice.path, options.overrides);
    if (parsed.schedule.end >= header.progress.time) return parsed;
    throw bad_input(fmt::format("time.end: {} is already at t = {}", choice.path.string(),
                                header.progress.time));
  });

  const auto runtime = start_runtime(comm);
  require_capacity(
      comm,
      {header.dimension, static_cast<double>(header.cells), static_cast<double>(header.nodes),
       static_cast<double>(header.outer_faces), true},
      deck.execution);
  const Mesh mesh = read_checkpoint_mesh(configure_exchange(comm, deck.execution), choice.path,
                                         header, deck.execution.patch_cells);
  Simulation simulation(deck, mesh, read_checkpoint_state(choice.path, mesh), header, since_start);

  // A damaged file must not count as one of those to keep.
  on_root(comm, [&] {
    for (const auto& path : choice.damaged)
      std::filesystem::rename(path, path.string() + ".damaged");
  });
  return simulation.run(folder, {"read from " + choice.path.string()}, options.profile);
}

}  // namespace rankine
