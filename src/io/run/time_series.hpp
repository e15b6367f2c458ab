// The CSV files that have a row for some of a run's cycles: history.csv and gauges.csv.
#pragma once

#include <filesystem>

#include "hydro/observe/gauges/host/sites.hpp"
#include "hydro/state/totals.hpp"
#include "io/file_record.hpp"

namespace rankine {

/// Only one rank may use it.
class TimeSeriesFile {
 public:
  /// Keeps the complete rows of an existing file, up to and including `last_kept_cycle`. The
  /// columns follow `cycle` and `time`.
  TimeSeriesFile(std::filesystem::path path, const std::vector<std::string>& columns,
                 GlobalId last_kept_cycle);

  /// Appends the rows, except those for cycles that the file already has.
  void append(std::vector<GaugeRow> rows);

  GlobalId rows() const { return rows_; }
  /// Returns the cycle of the last row, or -1 if there are no rows.
  GlobalId last_cycle() const { return last_cycle_; }

  /// Flushes the file to the disk, and enters it in the record of the folder's files.
  void sync(Growth growth);

 private:
  std::filesystem::path path_;
  GlobalId last_cycle_ = -1;
  GlobalId rows_ = 0;
  std::uintmax_t recorded_bytes_ = 0;
};

std::vector<std::string> history_columns();
std::vector<double> history_values(double dt, const Totals& totals);

}  // namespace rankine
