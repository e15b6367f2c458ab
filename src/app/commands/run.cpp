#include "accel/system/host_loops.hpp"
#include "app/capacity.hpp"
#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/report.hpp"
#include "app/simulation.hpp"
#include "comm/session.hpp"
#include "hydro/setup/initial.hpp"

namespace rankine {

ExitCode run_command(const Communicator& comm, const Options& options) {
  report_long_setup(comm);
  const Deck deck = load_deck(comm, options.input, options.overrides);
  const auto runtime = start_runtime(comm);
  const Region whole_run(deck.name);
  std::optional<Region> setup("setup");
  set_host_loop_backend(Runner(deck.execution.backend).backend());
  MeshLoader loader(configure_exchange(comm, deck.execution), deck);
  require_capacity(comm, loader.size(), deck.execution, deck.problem);
  const Mesh mesh = loader.build();
  HostState state = initial_state(mesh, deck.problem);
  loader.check(mesh);
  Simulation simulation(deck, mesh, std::move(state), std::nullopt, options.profile);
  setup.reset();

  // Create or overwrite the output folder only after the deck has passed every check.
  const RunFolder folder = RunFolder::create(comm, options.output, deck, options.overwrite);
  return simulation.run(folder, loader.notes());
}

}  // namespace rankine
