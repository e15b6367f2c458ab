#include "app/recorder.hpp"

#include "comm/together.hpp"

namespace rankine {

Recorder::Recorder(const Deck& deck, const Mesh& mesh, Solver& solver, const RunFolder& folder,
                   const std::optional<Ledger>& ledger)
    : deck_(deck),
      mesh_(mesh),
      solver_(solver),
      folder_(folder),
      shape_(mesh),
      ledger_(ledger.value_or(Ledger{})) {
  on_root(mesh.comm, [&] {
    folder.write_deck(deck.text);
    history_.emplace(folder.path() / "history.csv", ledger ? solver.cycle() : -1);
    if (!ledger) return;
    // The indexes shrink before the dumps go, so that they never name a missing file.
    if (!ledger_.dumps.empty()) write_dump_indexes(folder.path(), deck.name, shape_, ledger_.dumps);
    folder.roll_back(deck.name, next_dump());
  });
  if (ledger) return;
  ledger_.initial_energy = solver.totals().energy();
  write_history();
  if (deck.schedule.dumps > 0) write_dump();
}

void Recorder::write_history() {
  const Totals totals = solver_.totals();
  ledger_.largest_energy = std::max(ledger_.largest_energy, std::abs(totals.energy()));
  together(mesh_.comm, [&] {
    if (history_) history_->append(solver_.cycle(), solver_.time(), solver_.last_dt(), totals);
  });
}

void Recorder::dump_to(const std::filesystem::path& path) {
  rankine::write_dump(
      path, mesh_, [&] { return Snapshot(mesh_, deck_.problem.materials, solver_.state()); },
      solver_.cycle(), solver_.time());
}

void Recorder::write_dump() {
  dump_to(folder_.path() / dump_file_name(deck_.name, next_dump()));
  ledger_.dumps.push_back({next_dump(), solver_.time()});
  on_root(mesh_.comm,
          [&] { write_dump_indexes(folder_.path(), deck_.name, shape_, ledger_.dumps); });
}

std::filesystem::path Recorder::write_breakdown_dump() {
  std::filesystem::path path = folder_.path() / (deck_.name + "_breakdown.hdf");
  dump_to(path);
  return path;
}

void Recorder::write_checkpoint() {
  const HostState state = solver_.state();
  rankine::write_checkpoint(folder_.checkpoint(solver_.cycle()), deck_.text, solver_.progress(),
                            ledger_, mesh_, state);
  const std::vector<GlobalId> cycles = folder_.checkpoint_cycles(mesh_.comm);
  on_root(mesh_.comm, [&] {
    for (std::size_t i = deck_.schedule.checkpoints_kept; i < cycles.size(); ++i) {
      std::filesystem::remove(folder_.checkpoint(cycles[i]));
    }
  });
}

double Recorder::energy_drift(const Totals& totals) const {
  const double gain =
      totals.energy() - ledger_.initial_energy - totals.boundary_work - totals.source_work;
  return gain == 0 ? 0
                   : std::abs(gain) / std::max(ledger_.largest_energy, std::abs(totals.energy()));
}

}  // namespace rankine
