#include "app/report.hpp"

#include <algorithm>

#include "app/console.hpp"
#include "app/platform.hpp"

namespace rankine {
namespace {

std::string duration_text(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60)
                        : fmt::format("{:.1f} h", seconds / 3600);
}

void print_phases(const Communicator& comm, const Summary& summary) {
  say(comm, fmt::format("  {:<28}{:>11}{:>9}", "phase", "seconds", "of run"));
  for (const auto& [name, seconds] : summary.phases)
    say(comm, fmt::format("  {:<28}{:>11.4f}{:>8.1f}%", name, seconds,
                          100 * seconds / summary.wall_seconds));
}

std::string verdict(const Deck& deck, const Summary& summary, const std::string& error) {
  if (!deck.verification || !deck.verification->limits.contains(error)) return "";
  const char* const outcome = !summary.reached_end_time() ? "is for the end time"
                              : std::ranges::count(summary.exceeded, error) > 0 ? "FAIL"
                                                                                : "pass";
  return fmt::format("  limit {:g} {}", deck.verification->limits.at(error), outcome);
}

}  // namespace

void print_opening(const Deck& deck, const Mesh& mesh, Kernels kernels, const Runner& runner,
                   const std::vector<std::string>& notes, const std::filesystem::path& folder) {
  const Communicator& comm = mesh.comm;
  const std::vector<Placement> ranks = gather_placements(comm, runner);
  const int sharing_ranks = std::ranges::max(ranks, {}, &Placement::sharing_ranks).sharing_ranks;
  say(comm, fmt::format("rankine {}: {}", version_text(), deck.name));
  say(comm, "runs on",
      fmt::format("{}, each with {}{}", counted(comm.size(), "rank"),
                  runner.backend() == Backend::device ? runner.info().name : ranks[0].device,
                  sharing_ranks > 1 ? fmt::format("; {} ranks share one GPU", sharing_ranks) : ""));
  say(comm, "execution",
      fmt::format("{} back end, {} kernels{}, {} precision", name_of(runner.backend()),
                  is_fused(kernels) ? "fused" : "plain",
                  kernels == Kernels::plain_atomic ? " with atomics" : "", precision_name));
  for (const std::string& note : notes) say(comm, "mesh", note);
  say(comm, "mesh",
      fmt::format("{}D, {}, {}", mesh.dimension, counted(mesh.global_cells, "cell"),
                  counted(mesh.global_nodes, "node")));
  print_tables(comm, deck.tables);
  say(comm, "output", folder.string());
}

void print_tables(const Communicator& comm, const Tables& tables) {
  for (const auto& [name, table] : tables) say(comm, "table", name + ": " + table->describe());
}

void print_profile(const Communicator& comm, const LoopProfile& profile) {
  say(comm,
      fmt::format("profile, against a triad of {}/s and a peak of {:.0f} GFLOP/s",
                  bytes_text(profile.triad_bytes_per_second), profile.peak_flops_per_second / 1e9));
  constexpr const char* row = "  {:<20}{:>8}{:>11}{:>9}{:>11}{:>10}{:>10}{:>9}{:>12}{:>10}";
  say(comm, fmt::format(row, "stage", "calls", "seconds", "of loop", "bytes", "GB/s", "of triad",
                        "GFLOP/s", "least rank", "messages"));
  double unstaged = profile.loop_seconds;
  for (const KernelTimes& kernel : profile.kernels) {
    const double speed = kernel.bytes / kernel.seconds;
    const auto if_moving = [&](const std::string& text) { return kernel.bytes > 0 ? text : "-"; };
    say(comm,
        fmt::format(
            row, kernel.name, kernel.calls, fmt::format("{:.4f}", kernel.seconds),
            fmt::format("{:.1f}%", 100 * kernel.mean_seconds / profile.loop_seconds),
            if_moving(bytes_text(kernel.bytes)), if_moving(fmt::format("{:.1f}", speed / 1e9)),
            if_moving(fmt::format("{:.0f}%", 100 * speed / profile.triad_bytes_per_second)),
            kernel.flops > 0 ? fmt::format("{:.1f}", kernel.flops / kernel.seconds / 1e9) : "-",
            fmt::format("{:.4f}", kernel.least_seconds),
            kernel.messages > 0 ? std::to_string(kernel.messages) : "-"));
    unstaged -= kernel.mean_seconds;
  }
  say(comm, fmt::format("  {:<28}{:>11.4f}{:>8.1f}%", "between stages", unstaged,
                        100 * unstaged / profile.loop_seconds));
  std::vector<double> cycles = profile.cycle_seconds;
  std::ranges::sort(cycles);
  say(comm, "a cycle",
      fmt::format("takes {:.3g} ms at the median, and from {:.3g} to {:.3g}",
                  1e3 * cycles[cycles.size() / 2], 1e3 * cycles.front(), 1e3 * cycles.back()));
}

std::string describe(const EnergyUsed& energy) {
  return fmt::format("{:.4g} J in the loop, {:.4g} zone-cycles/J, by {}", energy.joules,
                     energy.zone_cycles_per_joule, energy.source);
}

void print_closing(const Communicator& comm, const Deck& deck, const Summary& summary,
                   const std::filesystem::path& folder) {
  if (summary.profile) {
    print_profile(comm, *summary.profile);
    print_phases(comm, summary);
  }
  say(comm, fmt::format("{} at t = {:g} after {}",
                        summary.reached_end_time()    ? "finished"
                        : summary.status == "stopped" ? "stopped"
                                                      : "reached time.max_cycles",
                        summary.time, counted(summary.cycles, "cycle")));
  for (const auto& [name, error] : summary.errors) {
    if (name != "energy_drift")
      say(comm, name, fmt::format("{:<10.4g}{}", error, verdict(deck, summary, name)));
  }
  say(comm, "energy drift",
      fmt::format("{:<10.2g}{}", summary.energy_drift, verdict(deck, summary, "energy_drift")));
  if (summary.remaps > 0) say(comm, "remaps", std::to_string(summary.remaps));
  if (summary.tangled_cells > 0)
    say(comm, "tangled",
        counted(summary.tangled_cells, "cell") + "; the result is not valid there");
  say(comm, "state hash", fmt::format("{:016x}", summary.state_hash));
  say(comm, "time",
      fmt::format("{:.3g} s: {:.3g} s to set up, {:.3g} s in the loop, {:.3g} s for output",
                  summary.wall_seconds, summary.setup_seconds, summary.loop_seconds,
                  summary.output_seconds));
  say(comm, "zone-cycles/s", fmt::format("{:.4g}", summary.zone_cycles_per_second));
  if (summary.energy_used) say(comm, "energy used", describe(*summary.energy_used));
  if (deck.schedule.dumps > 0)
    say(comm, "for ParaView", (folder / (deck.name + ".hdf.series")).string());
  if (summary.status == "stopped")
    say(comm, "to continue", "rankine restart " + shell_word(folder.string()));
}

void report_long_setup(const Communicator& comm) {
  observe_phases([comm, last_line = 0.0](const std::string& phase) mutable {
    if (!phase.starts_with("setup::") || process_seconds() < last_line + 2) return;
    last_line = process_seconds();
    say(comm, fmt::format("setting up: {} so far, now at {}", duration_text(last_line), phase));
  });
}

void ProgressLine::update(GlobalId cycle, double time, double dt, bool last) {
  const double seconds = watch_.seconds();
  const double since_line = seconds - seconds_;
  if (!last && since_line < std::clamp(seconds / 4, 1.0, 60.0)) return;
  double cycles_left =
      (plan_.end - time) / std::max(dt, (time - time_) / static_cast<double>(cycle - cycle_));
  if (plan_.max_cycles > 0)
    cycles_left = std::min(cycles_left, static_cast<double>(plan_.max_cycles - cycle));
  say(comm_,
      fmt::format("cycle {:>7}  t {:<11.5g} dt {:<10.3g}{:>4.0f}%  {} left", cycle, time, dt,
                  100 * time / plan_.end,
                  duration_text(cycles_left * since_line / static_cast<double>(cycle - cycle_))));
  cycle_ = cycle;
  time_ = time;
  seconds_ = seconds;
}

}  // namespace rankine
