#include <cmath>

#include "accel/profile.hpp"
#include "accel/system/host_loops.hpp"
#include "app/bench/cases.hpp"
#include "app/bench/record.hpp"
#include "app/capacity.hpp"
#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/platform.hpp"
#include "app/simulation.hpp"
#include "comm/session.hpp"
#include "hydro/setup/initial.hpp"
#include "io/file_record.hpp"

namespace rankine {
namespace {

using Json = nlohmann::ordered_json;

/// The tiles round differently, since their positions differ.
constexpr double tolerance = sizeof(Real) == sizeof(double) ? 1e-9 : 1e-2;
constexpr double drift_limit = sizeof(Real) == sizeof(double) ? 1e-12 : 1e-4;

Deck deck_of(const Communicator& comm, const bench::Case& problem, GlobalId tiles,
             const Options& options) {
  return together(comm, [&] {
    return parse_deck(bench::deck_text(problem, bench::arrange_tiles(tiles)),
                      problem.name + ".yaml", options.overrides);
  });
}

Json run_case(const Communicator& comm, const bench::Case& problem, const Deck& deck,
              GlobalId tiles) {
  MeshLoader loader(comm, deck);
  const Mesh mesh = loader.build();
  Solver solver(Queue(Runner(deck.execution.backend)), mesh, deck.problem, deck.execution.kernels,
                initial_state(mesh, deck.problem));
  const double initial_energy = solver.totals().energy();

  // The first cycle is not timed, since a GPU loads its kernels in it.
  solver.step(deck.schedule.end);
  solver.flush();
  comm.barrier();
  const Stopwatch watch;
  while (solver.cycle() < bench::cycles) solver.step(deck.schedule.end);
  solver.flush();
  const double seconds = comm.max(watch.seconds());

  const Totals totals = solver.totals();
  const bench::Answer found{solver.time(), totals.kinetic_energy / static_cast<double>(tiles),
                            totals.internal_energy / static_cast<double>(tiles)};
  const bench::Answer& wanted = problem.reference;
  const double error = std::abs(found.time / wanted.time - 1) +
                       std::abs(found.kinetic_energy / wanted.kinetic_energy - 1) +
                       std::abs(found.internal_energy / wanted.internal_energy - 1);
  const double drift = std::abs(totals.energy() / initial_energy - 1);
  const bool verified =
      error <= tolerance && drift <= drift_limit && mesh.global_cells == tiles * bench::tile_cells;
  const double speed = static_cast<double>(mesh.global_cells * (bench::cycles - 1)) / seconds;
  return {{"name", problem.name},
          {"cells", mesh.global_cells},
          {"cycles", solver.cycle()},
          {"zone_cycles_per_second", verified ? Json(speed) : Json()},
          {"verified", verified},
          {"loop_seconds", seconds},
          {"remaps", solver.remaps()},
          {"answer",
           {{"time", found.time},
            {"kinetic_energy", found.kinetic_energy},
            {"internal_energy", found.internal_energy}}},
          {"error", error},
          {"energy_drift", drift},
          {"state_hash", fmt::format("{:016x}", state_hash(mesh, solver.state()))},
          {"deck", deck.text}};
}

/// A case that breaks down has failed, and the others still run.
Json try_case(const Communicator& comm, const bench::Case& problem, const Deck& deck,
              GlobalId tiles) {
  Json result{{"name", problem.name},
              {"cells", tiles * bench::tile_cells},
              {"cycles", 0},
              {"zone_cycles_per_second", nullptr},
              {"verified", false}};
  try {
    result = run_case(comm, problem, deck, tiles);
    say(comm, problem.name,
        result["verified"]
            ? fmt::format("{:.4g} zone-cycles/s, verified",
                          result["zone_cycles_per_second"].get<double>())
            : fmt::format("FAILED: its answer is off by {:.2g}, and its energy by {:.2g}",
                          result["error"].get<double>(), result["energy_drift"].get<double>()));
  } catch (const Breakdown& breakdown) {
    result["breakdown"] = breakdown.what();
    say(comm, problem.name, std::string("FAILED: ") + breakdown.what());
  }
  return result;
}

}  // namespace

ExitCode bench_command(const Communicator& world, const Options& options) {
  const Execution execution = deck_of(world, bench::cases()[0], 1, options).execution;
  const GlobalId usual = execution.backend == Backend::device ? 192 * 192 * 192 : 64 * 64 * 64;
  const GlobalId tiles_per_rank =
      (options.cells_per_rank.value_or(usual) + bench::tile_cells / 2) / bench::tile_cells;
  const GlobalId tiles = tiles_per_rank * world.size();
  const auto runtime = start_runtime(world);
  const Runner runner(execution.backend);
  set_host_loop_backend(runner.backend());
  const Communicator comm = configure_exchange(world, execution);
  std::vector<Deck> decks;
  for (const bench::Case& problem : bench::cases()) {
    const Deck& deck = decks.emplace_back(deck_of(comm, problem, tiles, options));
    require_capacity(comm, MeshLoader(comm, deck).size(), execution, deck.problem);
  }
  const std::filesystem::path file =
      RunFolder::claim_file(comm, options.output, "bench", "bench.json", options.overwrite);

  say(comm, fmt::format("rankine {}: benchmark version {}", version_text(), bench::version));
  say(comm, "runs on",
      fmt::format("{}, each with {}", counted(comm.size(), "rank"),
                  gather_placements(comm, runner)[0].device));
  say(comm, "size",
      fmt::format("{} for each rank, {} cycles, {} precision",
                  counted(tiles_per_rank * bench::tile_cells, "cell"), bench::cycles,
                  precision_name));
  Json record{{"benchmark_version", bench::version},
              {"figure_of_merit", nullptr},
              {"cells_per_rank", tiles_per_rank * bench::tile_cells},
              {"overrides", options.overrides},
              {"platform", bench::describe_conditions(comm, runner)}};
  bool verified = true;
  double logarithms = 0;
  for (std::size_t c = 0; c < decks.size(); ++c) {
    const Json& result =
        record["cases"].emplace_back(try_case(comm, bench::cases()[c], decks[c], tiles));
    verified = verified && result["verified"];
    if (verified) logarithms += std::log(result["zone_cycles_per_second"].get<double>());
  }
  if (verified && !runner.info().emulated) {
    record["figure_of_merit"] = std::exp(logarithms / static_cast<double>(decks.size()));
    say(comm, "figure of merit",
        fmt::format("{:.4g} zone-cycles/s", record["figure_of_merit"].get<double>()));
  }
  on_root(comm, [&] {
    write_output(file, record.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
  });
  say(comm, "record", file.string());
  if (!verified)
    throw SharedError(
        {Failure::verification, "a case failed its check, so there is no figure of merit"});
  return ExitCode::success;
}

}  // namespace rankine
