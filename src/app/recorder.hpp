#pragma once

#include <optional>

#include "io/checkpoint/checkpoint.hpp"
#include "io/deck/deck.hpp"
#include "io/run/run_folder.hpp"
#include "io/run/time_series.hpp"

namespace rankine {

/// Writes a run's history, gauges, dumps and checkpoints. All public methods are collective.
class Recorder {
 public:
  /// Without `output_record`, writes the initial output of a new run. With it, continues the output
  /// files of the run that is being restarted.
  Recorder(const Deck& deck, const Mesh& mesh, Solver& solver, const RunFolder& folder,
           const std::optional<OutputRecord>& output_record);

  void write_history();
  /// Writes the rows that the solver has fetched from the device. With `all`, it fetches the rest
  /// first. A run at its limit closes with a row, even if `gauge_cycles` does not ask for it.
  void write_gauges(bool all);
  void write_dump();
  void write_checkpoint();
  /// Brings the index files and the record of the folder's files up to date. Until this is called
  /// the indexes may lack the newest dumps. Call it after the last row.
  void complete_indexes();

  /// Dumps the state after a breakdown, to a file that the indexes do not list. Returns its path.
  std::filesystem::path write_breakdown_dump();

  /// Returns the relative error in energy conservation: the change in total energy that the
  /// boundary and source work do not explain, divided by the largest total energy so far.
  double energy_drift(const Totals& totals) const;

 private:
  /// Rolls the output back to the checkpoint, and warns about rows and dumps that have been
  /// lost since it was written. Runs on the root rank only.
  void resume_files();
  void sync_series(Growth growth);
  const DumpShape& shape();
  int dumped_fractions() const;
  void dump_to(const std::filesystem::path& path, HostState (Solver::*take_state)());
  int next_dump() const { return output_record_.next_dump(); }

  const Deck& deck_;
  const Mesh& mesh_;
  Solver& solver_;
  const RunFolder& folder_;
  std::optional<DumpShape>
      shape_;  ///< It takes a pass over the cells, so it waits until it is needed.
  DumpIndexes indexes_;
  OutputRecord output_record_;
  std::optional<TimeSeriesFile> history_;  ///< Set on the root rank only.
  std::optional<TimeSeriesFile> gauges_;   ///< The same.
  std::vector<DumpEntry> indexed_;         ///< The dumps that exist on disk. Root rank only.
};

}  // namespace rankine
