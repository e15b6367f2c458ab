#include "app/capacity.hpp"
#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/report.hpp"
#include "hydro/setup/faces.hpp"
#include "hydro/setup/initial.hpp"

namespace rankine {
namespace {

constexpr double most_cells_to_build = 5e5;

/// Sets the problem up as a run would, but does not create the solver. Returns the mesh's exact
/// size.
MeshSize dry_run(MeshLoader& loader, const Deck& deck) {
  const Mesh mesh = loader.build();
  initial_state(mesh, deck.problem);
  loader.check(mesh);
  assign_conditions(mesh, deck.problem);
  check_gauges(mesh, deck.problem);
  return {mesh.dimension, static_cast<double>(mesh.global_cells),
          static_cast<double>(mesh.global_nodes),
          static_cast<double>(mesh.comm.sum(mesh.faces().size())), true};
}

}  // namespace

ExitCode check_command(const Communicator& comm, const Options& options) {
  const Deck deck = load_deck(comm, options.input, options.overrides);
  MeshLoader loader(comm, deck);
  const bool small = loader.size().cells <= most_cells_to_build;
  const MeshSize size = small ? dry_run(loader, deck) : loader.size();
  // A mesh file has already been read, however large it is. Refining a valid mesh keeps it valid,
  // so it is enough to check the unrefined one.
  if (!small && !deck.mesh.box) loader.check(loader.build_unrefined());
  const MemoryNeed need(size, deck.execution, deck.problem);

  say(comm, options.input + " is valid");
  for (const std::string& note : loader.notes()) say(comm, "mesh", note);
  const char* const about = size.exact ? "" : "about ";
  say(comm, "dimension", std::to_string(size.dimension));
  say(comm, "cells", fmt::format("{:.0f}", size.cells));
  say(comm, "nodes", fmt::format("{}{:.0f}", about, size.nodes));
  say(comm, "outer faces", fmt::format("{}{:.0f}", about, size.outer_faces));
  print_tables(comm, deck.tables);
  say(comm, "host memory", "about " + bytes_text(need.host) + ", over all ranks");
  if (need.device > 0)
    say(comm, "GPU memory", "about " + bytes_text(need.device) + ", over all ranks");
  if (fewest_ranks(size, deck.problem) > 1)
    say(comm, "ranks", fmt::format("at least {:.0f}", fewest_ranks(size, deck.problem)));
  if (!small) {
    say(comm, "skipped",
        std::string("as the mesh is large: groups of cells, formulas at each item, cell volumes, "
                    "deposits, gauges") +
            (deck.mesh.box
                 ? ", a condition on every outer face, and seams or overlaps that a map makes"
                 : ""));
  }
  return ExitCode::success;
}

}  // namespace rankine
