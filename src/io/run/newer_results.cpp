#include "io/run/newer_results.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/files.hpp"
#include "io/run/saved_deck.hpp"

namespace rankine {
namespace {

namespace fs = std::filesystem;

Deck deck_of(const fs::path& folder, const std::string& text, const Tables& tables) {
  return parse_restart_deck(text, folder / "deck.yaml", {}, tables);
}

/// Reads summary.json. Returns an empty object if the file is missing or incomplete.
nlohmann::json summary_in(const fs::path& folder) {
  std::ifstream file(folder / "summary.json");
  const nlohmann::json summary = nlohmann::json::parse(file, nullptr, false);
  return summary.is_object() ? summary : nlohmann::json::object();
}

bool writes_the_same(const Deck& a, const Deck& b) {
  return a.schedule.end == b.schedule.end && a.schedule.dumps == b.schedule.dumps &&
         a.problem.scheme.cfl == b.problem.scheme.cfl && a.problem.max_step == b.problem.max_step;
}

}  // namespace

bool holds_killed_run(const fs::path& folder) {
  return read_saved_deck(folder) && !fs::exists(folder / "summary.json");
}

void refuse_other_run(const fs::path& folder, const Deck& deck) {
  const auto saved_deck = read_saved_deck(folder);
  if (!saved_deck || is_same_problem(deck_of(folder, *saved_deck, deck.tables), deck)) return;
  throw bad_input(folder.string() +
                  " holds a run of another problem than its checkpoint's; move the checkpoint to a "
                  "folder of its own");
}

void refuse_loss_of_results(const fs::path& folder, const CheckpointHeader& header,
                            const Deck& deck) {
  const auto saved_deck = read_saved_deck(folder);
  const Deck last = deck_of(folder, saved_deck.value_or(header.deck), deck.tables);
  const nlohmann::json summary = summary_in(folder);
  bool loses = false;
  if (summary.contains("status")) {
    const auto cycles = summary.value<GlobalId>("cycles", 0);
    const bool gets_there = deck.schedule.max_cycles == 0 || deck.schedule.max_cycles >= cycles;
    loses = summary["status"] != "breakdown" && cycles > header.progress.cycle &&
            !(writes_the_same(last, deck) && gets_there);
  } else {
    // The killed run may have been a restart with a later time.end than the checkpoint records.
    loses = last.schedule.end > deck.schedule.end &&
            fs::exists(folder / dump_file_name(deck.name, header.ledger.next_dump()));
  }
  if (!loses) return;
  throw bad_input(
      fmt::format("{} has results from after its newest checkpoint, at t = {:g}, which this "
                  "restart would remove "
                  "and not write again. They are of the run in its deck.yaml, with time.end = "
                  "{:g}. Repeat that "
                  "run's settings with --set, or discard them with --overwrite",
                  folder.string(), header.progress.time, last.schedule.end));
}

}  // namespace rankine
