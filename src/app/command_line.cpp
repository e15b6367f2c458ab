#include "app/command_line.hpp"

#include <CLI/CLI.hpp>
#include <cstdio>

#include "app/bench/cases.hpp"
#include "app/commands/commands.hpp"
#include "app/platform.hpp"
#include "app/signals.hpp"
#include "comm/environment.hpp"
#include "comm/together.hpp"

namespace rankine {
namespace {

using Command = ExitCode (*)(const Communicator&, const Options&);

void define_bench_options(CLI::App& command, Options& options) {
  constexpr GlobalId fewest_cells = bench::tile_cells / 2;
  CLI::Option* const per_rank = command
                                    .add_option("--cells-per-rank", options.cells_per_rank,
                                                "It is rounded to a box of whole tiles of 32768 "
                                                "cells. The default is 64^3 on a CPU, and "
                                                "192^3 on a GPU")
                                    ->type_name("N")
                                    ->check(CLI::Range(fewest_cells, GlobalId{250'000'000}));
  command.add_option("--cells", options.cells, "The cells of all ranks, for strong scaling")
      ->type_name("N")
      ->check(CLI::Range(fewest_cells, GlobalId{10'000'000'000'000}))
      ->excludes(per_rank);
  std::vector<std::string> names;
  for (const bench::Case& problem : bench::cases()) names.push_back(problem.name);
  command.add_option("--case", options.only_case, "Run one case. There is then no figure of merit")
      ->type_name("NAME")
      ->check(CLI::IsMember(names));
  command
      .add_option("--repeats", options.repeats,
                  "Run each case N times, by default 3, and report the median")
      ->type_name("N")
      ->check(CLI::Range(1, 10'000));
  command
      .add_option("--seconds", options.seconds,
                  "Repeat each case until its loops have taken S seconds. An energy meter needs 2")
      ->type_name("S")
      ->check(CLI::Range(0.0, 86'400.0));
}

void define_commands(CLI::App& app, Options& options, Command& chosen) {
  const auto add = [&](const char* name, Command command, const char* description) {
    return app.add_subcommand(name, description)->callback([&chosen, command] {
      chosen = command;
    });
  };
  CLI::App* const run = add("run", run_command, "Run a deck, with or without mpirun");
  CLI::App* const check =
      add("check", check_command, "Validate a deck, and print its size and memory");
  CLI::App* const restart =
      add("restart", restart_command, "Continue a run from its newest whole checkpoint");
  CLI::App* const selftest =
      add("selftest", selftest_command, "Check every back end of this build");
  CLI::App* const bench =
      add("bench", bench_command, "Run the standard benchmark, and print its figure of merit");
  add("info", info_command, "Print versions, back ends, and which rank uses which device");

  for (CLI::App* command : {run, check})
    command->add_option("DECK", options.input, "A YAML file")->required();
  restart->add_option("DIR", options.input, "The run's folder")->required();
  for (CLI::App* command : {run, check, restart, bench}) {
    command
        ->add_option("--set", options.overrides,
                     "Change a key of the deck, such as mesh.box.cells=[90,90,90]")
        ->type_name("PATH=VALUE")
        ->allow_extra_args(false);
  }
  for (CLI::App* command : {run, bench}) {
    command
        ->add_option_function<std::string>(
            "--output", [&](const std::string& folder) { options.output = folder; },
            "Write here, not to the next free runs/NAME-001")
        ->type_name("DIR");
    command->add_flag("--overwrite", options.overwrite, "Replace the run that is in that folder");
  }
  define_bench_options(*bench, options);
  restart->add_flag("--overwrite", options.overwrite,
                    "Discard results that are newer than the checkpoint");
  for (CLI::App* command : {run, restart, bench})
    command->add_flag("--profile", options.profile, "Time each kernel");
  selftest->add_flag("--managed", options.managed, "Check managed memory too");
  selftest
      ->add_option("--max-size", options.max_size,
                   "Leave out arrays of more items, for a slow device")
      ->type_name("N")
      ->check(CLI::PositiveNumber);
  app.set_version_flag("--version", "rankine " + version_text());
  app.require_subcommand(0, 1);
}

void report(const Error& error) {
  std::fflush(stdout);
  std::fprintf(stderr, "rankine: error: %s\n", error.what());
}

}  // namespace

ExitCode run_program(std::span<char*> arguments) {
  CLI::App app("Lagrangian shock hydrodynamics on unstructured meshes", "rankine");
  Options options;
  Command command = nullptr;
  define_commands(app, options, command);
  std::string misuse = "give a command: run, check, restart, bench, selftest or info";
  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::Success& help) {
    app.exit(help);
    return ExitCode::success;
  } catch (const CLI::ParseError& error) {
    misuse = error.what();
    command = nullptr;
  }

  const bool stoppable = command == run_command || command == restart_command;
  if (stoppable) catch_stop_signals();
  const MpiSession mpi;
  // MPICH installs its own SIGUSR1 handler as it starts, so install ours again.
  if (stoppable) catch_stop_signals();
  const Communicator world = Communicator::world();
  try {
    if (command == nullptr) throw SharedError(bad_input(misuse + "; see rankine --help"));
    return command(world, options);
  } catch (const SharedError& error) {
    if (world.is_root()) report(error);
    return exit_code_of(error);
  } catch (const std::exception& exception) {
    const Error error = as_error(exception);
    MpiSession::abort(error, report, static_cast<int>(exit_code_of(error)));
  }
}

}  // namespace rankine
