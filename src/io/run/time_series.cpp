#include "io/run/time_series.hpp"

#include <fmt/compile.h>

#include <charconv>

#include "accel/system/host_loops.hpp"
#include "io/files.hpp"

namespace rankine {
namespace {

std::string csv_field(const std::string& text) {
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return text.find_first_of(",\"") == std::string::npos ? text : quoted + '"';
}

}  // namespace

TimeSeriesFile::TimeSeriesFile(std::filesystem::path path, const std::vector<std::string>& columns,
                               GlobalId last_kept_cycle)
    : path_(std::move(path)) {
  std::string text = "cycle,time";
  for (const std::string& column : columns) text += ',' + csv_field(column);
  text += '\n';
  std::ifstream old(path_);
  for (std::string row; std::getline(old, row) && !old.eof();) {
    GlobalId cycle = -1;
    std::from_chars(row.data(), row.data() + row.size(), cycle);
    if (cycle <= last_cycle_ || cycle > last_kept_cycle) continue;
    text += row + '\n';
    last_cycle_ = cycle;
    ++rows_;
  }
  write_output(path_, text, Growth::growing);
  recorded_bytes_ = text.size();
}

void TimeSeriesFile::sync(Growth growth) {
  sync_file(path_);
  recorded_bytes_ = record_growth(path_, recorded_bytes_, growth);
}

void TimeSeriesFile::append(std::vector<GaugeRow> rows) {
  std::erase_if(rows, [&](const GaugeRow& row) { return row.cycle <= last_cycle_; });
  if (rows.empty()) return;
  last_cycle_ = rows.back().cycle;
  rows_ += std::ssize(rows);
  const auto text = collect_on_host<char>(
      "output::rows", Blocks(rows.size(), 8), [&](Index r, std::vector<char>& part) {
        constexpr std::size_t longest_number = 25;
        const std::size_t start = part.size();
        part.resize(start + longest_number * (rows[r].values.size() + 2));
        char* end = fmt::format_to(&part[start], FMT_COMPILE("{},{}"), rows[r].cycle, rows[r].time);
        for (const double value : rows[r].values)
          end = fmt::format_to(end, FMT_COMPILE(",{}"), value);
        *end++ = '\n';
        part.resize(end - part.data());
      });
  append_to_file(path_, {text.begin(), text.end()});
}

std::vector<std::string> history_columns() {
  return {"dt",
          "mass",
          "momentum_x",
          "momentum_y",
          "momentum_z",
          "internal_energy",
          "kinetic_energy",
          "total_energy",
          "boundary_work",
          "source_work"};
}

std::vector<double> history_values(double dt, const Totals& totals) {
  return {dt,
          totals.mass,
          totals.momentum.x,
          totals.momentum.y,
          totals.momentum.z,
          totals.internal_energy,
          totals.kinetic_energy,
          totals.energy(),
          totals.boundary_work,
          totals.source_work};
}

}  // namespace rankine
