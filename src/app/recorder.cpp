#include "app/recorder.hpp"

#include "accel/system/phases.hpp"
#include "app/console.hpp"
#include "comm/together.hpp"

namespace rankine {

Recorder::Recorder(const Deck& deck, const Mesh& mesh, Solver& solver, const RunFolder& folder,
                   const std::optional<OutputRecord>& output_record)
    : deck_(deck),
      mesh_(mesh),
      solver_(solver),
      folder_(folder),
      indexes_(folder.path(), deck.name),
      output_record_(output_record.value_or(OutputRecord{})) {
  if (!output_record_.dumps.empty()) shape();
  on_root(mesh.comm, [&] {
    folder.write_deck(deck.text);
    history_.emplace(folder.path() / "history.csv", history_columns(),
                     output_record ? solver.cycle() : -1);
    // A run that goes on has the rows of one that never stopped.
    const int surplus = output_record_.has_closing_gauge_row &&
                                !deck.schedule.is_over(solver.cycle(), solver.time())
                            ? 1
                            : 0;
    output_record_.gauge_rows -= surplus;
    if (!deck.problem.gauges.empty())
      gauges_.emplace(folder.path() / "gauges.csv",
                      gauge_columns(deck.problem.gauges, mesh.dimension),
                      output_record ? solver.cycle() - surplus : -1);
    if (output_record) resume_files();
  });
  if (output_record) return;
  const Phase phase("output::history");
  output_record_.initial_energy = solver.totals().energy();
  write_history();
  if (deck.schedule.dumps > 0) write_dump();
}

void Recorder::resume_files() {
  // A checkpoint that lacks a count of rows is from a version that wrote a row of the gauges with
  // each checkpoint, and one of the history at least every `history_cycles`.
  const auto check_rows = [&](const char* file, const TimeSeriesFile& series, GlobalId written,
                              GlobalId due_cycle) {
    if (written > 0 ? series.rows() >= written : series.last_cycle() >= due_cycle) return;
    warn(fmt::format("{} has lost rows from before cycle {}; the {} that it has end at cycle {}",
                     file, solver_.cycle(), series.rows(),
                     std::max<GlobalId>(series.last_cycle(), 0)));
  };
  check_rows("history.csv", *history_, output_record_.history_rows,
             std::max<GlobalId>(solver_.cycle() - deck_.schedule.history_cycles, 0));
  if (gauges_) check_rows("gauges.csv", *gauges_, output_record_.gauge_rows, solver_.cycle());

  std::vector<std::string> lost;
  for (const DumpEntry& dump : output_record_.dumps) {
    const std::string file = dump_file_name(deck_.name, dump.number);
    if (is_whole_dump(folder_.path() / file)) {
      indexed_.push_back(dump);
    } else {
      lost.push_back(file);
    }
  }
  if (!lost.empty()) {
    warn(fmt::format("the indexes will lack {} that cannot be read, from {} on",
                     counted(std::ssize(lost), "dump"), lost.front()));
  }
  // Rewrite the index files before deleting newer dumps, so that they never list a missing file.
  if (!output_record_.dumps.empty()) indexes_.write(indexed_);
  folder_.roll_back(deck_, next_dump());
}

void Recorder::write_history() {
  const Phase phase("output::history");
  const Totals totals = solver_.totals();
  output_record_.largest_energy =
      std::max(output_record_.largest_energy, std::abs(totals.energy()));
  together(mesh_.comm, [&] {
    if (history_)
      history_->append(
          {{solver_.cycle(), solver_.time(), history_values(solver_.last_dt(), totals)}});
  });
}

void Recorder::write_gauges(bool all) {
  if (deck_.problem.gauges.empty() || (!all && !solver_.has_gauge_rows())) return;
  const Phase phase("output::gauges");
  std::vector<GaugeRow> rows = solver_.take_gauge_rows(all);
  const bool closes = deck_.schedule.is_over(solver_.cycle(), solver_.time());
  output_record_.has_closing_gauge_row =
      closes && solver_.cycle() % deck_.schedule.gauge_cycles != 0;
  std::erase_if(rows, [&](const GaugeRow& row) {
    return row.cycle % deck_.schedule.gauge_cycles != 0 &&
           (!closes || row.cycle != solver_.cycle());
  });
  on_root(mesh_.comm, [&] {
    if (gauges_) gauges_->append(std::move(rows));
  });
}

const DumpShape& Recorder::shape() {
  if (!shape_) indexes_.set_shape(shape_.emplace(mesh_, deck_.problem));
  return *shape_;
}

int Recorder::dumped_fractions() const {
  const auto materials = static_cast<int>(deck_.problem.materials.size());
  return solver_.is_remapping() && materials > 1 ? materials : 0;
}

void Recorder::dump_to(const std::filesystem::path& path, HostState (Solver::*take_state)()) {
  const Phase phase("output::dumps");
  solver_.release_work_arrays();
  rankine::write_dump(
      path, mesh_, deck_.problem, shape(),
      [&] { return Snapshot(mesh_, deck_.problem, (solver_.*take_state)()); }, dumped_fractions(),
      solver_.cycle(), solver_.time());
}

void Recorder::write_dump() {
  dump_to(folder_.path() / dump_file_name(deck_.name, next_dump()), &Solver::state_on_fixed_mesh);
  output_record_.dumps.push_back({next_dump(), solver_.time(), dumped_fractions(), true, true});
  on_root(mesh_.comm, [&] {
    indexed_.push_back(output_record_.dumps.back());
    indexes_.note_dump(indexed_);
  });
}

void Recorder::sync_series(Growth growth) {
  history_->sync(growth);
  if (gauges_) gauges_->sync(growth);
}

void Recorder::complete_indexes() {
  on_root(mesh_.comm, [&] {
    sync_series(Growth::complete);
    if (!indexed_.empty()) indexes_.write(indexed_);
  });
}

std::filesystem::path Recorder::write_breakdown_dump() {
  std::filesystem::path path = folder_.path() / (deck_.name + "_breakdown.hdf");
  dump_to(path, &Solver::state);
  return path;
}

void Recorder::write_checkpoint() {
  const Phase phase("output::checkpoints");
  const HostState state = solver_.state();
  on_root(mesh_.comm, [&] {
    sync_series(Growth::growing);
    output_record_.history_rows = history_->rows();
    if (gauges_) output_record_.gauge_rows = gauges_->rows();
  });
  rankine::write_checkpoint(folder_.checkpoint(solver_.cycle()), deck_, solver_.progress(),
                            output_record_, mesh_, state);
  on_root(mesh_.comm, [&] { folder_.prune_checkpoints(deck_.schedule.checkpoints_kept); });
}

double Recorder::energy_drift(const Totals& totals) const {
  const double gain =
      totals.energy() - output_record_.initial_energy - totals.boundary_work - totals.source_work;
  return gain == 0
             ? 0
             : std::abs(gain) / std::max(output_record_.largest_energy, std::abs(totals.energy()));
}

}  // namespace rankine
