#include <cmath>

#include "accel/system/host_loops.hpp"
#include "app/bench/measure.hpp"
#include "app/capacity.hpp"
#include "app/commands/commands.hpp"
#include "app/conditions.hpp"
#include "app/console.hpp"
#include "app/platform.hpp"
#include "app/simulation.hpp"
#include "comm/session.hpp"
#include "io/file_record.hpp"

namespace rankine {
namespace {

Deck deck_of(const Communicator& comm, const bench::Case& problem, const bench::Tiles& tiles,
             const Options& options) {
  return together(comm, [&] {
    for (const std::string& assignment : options.overrides) {
      if (!assignment.starts_with("execution.") && !assignment.starts_with("execution="))
        throw bad_input("--set " + assignment +
                        ": the benchmark's rules allow only the keys of execution");
    }
    return parse_deck(bench::deck_text(problem, tiles), problem.name + ".yaml", options.overrides);
  });
}

/// The geometric mean of the cases' speeds, if they follow the run rules.
Json figure_of_merit(const Json& cases) {
  if (cases.size() < bench::cases().size()) return nullptr;
  double logarithms = 0;
  for (const Json& result : cases) {
    if (!result["verified"] || result["repeat_seconds"].size() < bench::least_repeats)
      return nullptr;
    logarithms += std::log(result["zone_cycles_per_second"].get<double>());
  }
  return std::exp(logarithms / static_cast<double>(cases.size()));
}

}  // namespace

ExitCode bench_command(const Communicator& world, const Options& options) {
  const Execution execution = deck_of(world, bench::cases()[0], {1, 1, 1}, options).execution;
  const GlobalId usual = execution.backend == Backend::device ? 192 * 192 * 192 : 64 * 64 * 64;
  const bench::Plan plan{
      bench::arrange_tiles(
          options.cells.value_or(options.cells_per_rank.value_or(usual) * world.size())),
      options.repeats.value_or(bench::least_repeats), options.seconds.value_or(0), options.profile};
  const GlobalId cells_per_rank = bench::count_of(plan.tiles) * bench::tile_cells / world.size();
  const auto runtime = start_runtime(world);
  const Runner runner = execution.runner();
  set_host_loop_backend(runner.backend());
  const Communicator comm = configure_exchange(world, execution);
  std::vector<std::pair<bench::Case, Deck>> chosen;
  for (const bench::Case& problem : bench::cases()) {
    if (options.only_case.value_or(problem.name) != problem.name) continue;
    const Deck& deck =
        chosen.emplace_back(problem, deck_of(comm, problem, plan.tiles, options)).second;
    require_capacity(comm, MeshLoader(comm, deck).size(), execution, deck.problem);
  }
  const std::filesystem::path file =
      RunFolder::claim_file(comm, options.output, "bench", "bench.json", options.overwrite);

  say(comm, fmt::format("rankine {}: benchmark version {}", version_text(), bench::version));
  say(comm, "runs on",
      fmt::format("{}, each with {}", counted(comm.size(), "rank"),
                  gather_placements(comm, runner)[0].device));
  say(comm, "size",
      fmt::format("{} for each rank, in {}×{}×{} tiles; {} cycles, {} precision",
                  counted(cells_per_rank, "cell"), plan.tiles[0], plan.tiles[1], plan.tiles[2],
                  bench::cycles, precision_name));
  const energy::Meter meter = energy::find_meter(runner.info().bus);
  Json record{{"benchmark_version", bench::version},
              {"figure_of_merit", nullptr},
              {"cells_per_rank", cells_per_rank},
              {"overrides", options.overrides},
              {"platform", describe_conditions(comm, runner, meter)}};
  bool verified = true;
  for (const auto& [problem, deck] : chosen) {
    record["cases"].push_back(bench::measure(comm, problem, deck, plan, meter));
    verified = verified && record["cases"].back()["verified"];
  }
  const Json figure = runner.info().emulated ? Json() : figure_of_merit(record["cases"]);
  record["figure_of_merit"] = figure;
  say(comm, "figure of merit",
      figure.is_null() ? "none, since it needs three verified runs of every case on real hardware"
                       : fmt::format("{:.4g} zone-cycles/s, in {} precision", figure.get<double>(),
                                     precision_name));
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
