// The sections of a deck that stand for an experiment's measurements: tables and gauges.

#include <fmt/format.h>

#include "io/deck/sections.hpp"
#include "io/files.hpp"
#include "io/table/parse.hpp"

namespace rankine {
namespace {

constexpr std::size_t max_table_bytes = 1 << 27;
constexpr std::size_t max_gauges = 10'000;

Table read_points(const Value& list) {
  Table table;
  for (const Value& point : list.items()) {
    const std::vector<Value> pair = point.items();
    if (pair.size() != 2) throw point.fault("expected two numbers, such as [0.5, 1]");
    const double least = table.points.empty() ? -HUGE_VAL : table.points.back()[0];
    table.points.push_back({pair[0].at_least(least), pair[1].number()});
  }
  if (table.points.empty()) throw list.fault("the list is empty");
  return table;
}

TableFormat::Column read_column(const Value& column) {
  const std::string& text = column.text();
  if (text.empty()) throw column.fault("expected a heading, or a number from 1");
  if (text.find_first_not_of("+-.0123456789") != std::string::npos) return text;
  // A file has fewer columns than bytes.
  return static_cast<std::size_t>(column.integer(1, max_table_bytes) - 1);
}

TableFormat read_table_format(const Value& entry) {
  TableFormat format;
  if (const auto columns = entry.find("columns")) {
    const std::vector<Value> pair = columns->items();
    if (pair.size() != 2) throw columns->fault("expected two columns, such as [time, 3]");
    format.columns = {read_column(pair[0]), read_column(pair[1])};
  }
  if (const auto mark = entry.find("decimal_mark"))
    format.decimal_mark = mark->choice({"point", "comma"}) == 0 ? '.' : ',';
  return format;
}

Table read_file(const Value& file, const std::filesystem::path& folder, const TableFormat& format) {
  // As for a mesh, the saved deck gets an absolute path.
  const std::filesystem::path path =
      std::filesystem::absolute(folder / file.text()).lexically_normal();
  file.replace(path.string());
  try {
    std::string text = read_input(path, max_table_bytes + 1);
    if (text.size() > max_table_bytes) throw bad_input("a table's file is at most 128 MiB");
    return parse_table(std::move(text), path.string(), format);
  } catch (const Error& error) {
    throw file.fault(error.what());
  }
}

}  // namespace

void read_tables(const Value& section, const std::filesystem::path& folder, Tables& tables) {
  for (const Value& entry : section.entries()) {
    if (!Formula::is_free_name(entry.key()))
      throw entry.fault(
          "a table's name has letters, digits and '_', starts with a letter, and is not one that "
          "formulas have already");
    const Value source =
        entry.keys({"points", "file", "columns", "decimal_mark"}).one_of({"points", "file"});
    const TableFormat format = read_table_format(entry);
    if (source.key() == "points" && (format.columns || format.decimal_mark))
      throw entry.fault("'columns' and 'decimal_mark' are for a table in a file");
    if (!tables.contains(entry.key()))
      tables[entry.key()] = std::make_shared<Table>(
          source.key() == "file" ? read_file(source, folder, format) : read_points(source));
  }
}

void read_gauges(const Value& section, Deck& deck) {
  for (const Value& entry : section.entries()) {
    // A spreadsheet would take a column that starts with one of these signs for a formula.
    const std::string name = entry.key();
    if (name.empty() || name.find_first_of("=+-@") == 0 ||
        std::ranges::any_of(name, [](unsigned char c) { return c < ' '; }))
      throw entry.fault("a gauge's name is one line, and does not start with =, +, - or @");
    const Value site = entry.keys({"at", "follow", "faces"}).one_of({"at", "follow", "faces"});
    Gauge& gauge =
        deck.problem.gauges.emplace_back(Gauge{name, Gauge::Kind::faces, {}, {}, site.origin()});
    if (site.key() == "faces") {
      gauge.faces = read_group_name(site);
    } else {
      gauge.kind = site.key() == "at" ? Gauge::Kind::fixed : Gauge::Kind::following;
      gauge.point = read_point(site, deck);
    }
  }
  if (deck.problem.gauges.size() > max_gauges)
    throw section.fault(fmt::format("a deck has at most {} gauges", max_gauges));
}

}  // namespace rankine
