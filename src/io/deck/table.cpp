#include "io/deck/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "accel/error.hpp"
#include "io/deck/user_text.hpp"

namespace rankine {
namespace {

constexpr std::string_view padding = " \t\"";

std::string_view trimmed(std::string_view text, std::string_view unwanted = padding) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

/// Where the numbers have a decimal comma, the fields are parted by something else, or are in
/// quotes.
std::vector<std::string_view> fields_of(std::string_view line) {
  const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  const std::size_t blank = line.find_first_of(" \t");
  const bool spaced = blank != std::string_view::npos && line[blank - 1] != ',' &&
                      !trimmed(line.substr(blank)).starts_with(',');
  const std::string_view separators = has(";") ? ";" : spaced ? " \t" : ",";
  std::vector<std::string_view> fields;
  bool quoted = false;
  for (std::size_t start = 0, i = 0; i <= line.size(); ++i) {
    if (i < line.size() && line[i] == '"') quoted = !quoted;
    if (i < line.size() && (quoted || separators.find(line[i]) == std::string_view::npos)) continue;
    if (const auto field = trimmed(line.substr(start, i - start)); !field.empty())
      fields.push_back(field);
    start = i + 1;
  }
  return fields;
}

std::optional<double> number_in(std::string_view field) {
  std::string text(field.substr(field.starts_with('+') ? 1 : 0));
  std::ranges::replace(text, ',', '.');
  double value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  return fault == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

/// The numbers are ASCII, so it is enough to drop a byte-order mark, and the zero bytes of UTF-16.
void normalise(std::string& text) {
  for (const std::string_view mark : {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}) {
    if (text.starts_with(mark)) text.erase(0, mark.size());
  }
  std::erase(text, '\0');
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
}

}  // namespace

double Table::operator()(double argument) const {
  if (std::isnan(argument)) return argument;
  const auto next =
      std::ranges::upper_bound(points, argument, {}, [](const auto& point) { return point[0]; });
  if (next == points.begin() || next == points.end())
    return (next == points.end() ? points.back() : points.front())[1];
  const auto [start, value] = next[-1];
  return std::lerp(value, (*next)[1], (argument - start) / ((*next)[0] - start));
}

Table parse_table(std::string text, const std::string& name) {
  normalise(text);
  Table table;
  std::optional<Error> doubt;
  std::string_view rest = text;
  for (int number = 1; !rest.empty(); ++number) {
    const std::size_t length = std::min(rest.find('\n'), rest.size() - 1) + 1;
    const std::string_view line = trimmed(rest.substr(0, length), " \t\r\n");
    rest.remove_prefix(length);
    const std::vector<std::string_view> fields = fields_of(line);
    if (fields.empty() || line.starts_with('#')) continue;
    const auto refuse = [&](const std::string& why) {
      return bad_input(
          fmt::format("{}:{}: {}: '{}'", name, number, why, abridged(std::string(line))));
    };
    // A header may have several lines, and numbers among them, but no line of it starts as a number
    // does. If its last line has a value, that may be the first row, with a spoilt time.
    if (table.points.empty() && fields[0].find_first_of("+-.0123456789") != 0) {
      doubt.reset();
      if (fields.size() == 2 && number_in(fields[1]))
        doubt = refuse("expected two finite numbers, or the names of the columns");
      continue;
    }
    if (doubt) throw Error(*doubt);
    if (fields.size() != 2)
      throw refuse(fmt::format("a table has two columns, and this row has {}", fields.size()));
    const std::array row{number_in(fields[0]).value_or(NAN), number_in(fields[1]).value_or(NAN)};
    if (!std::isfinite(row[0]) || !std::isfinite(row[1]))
      throw refuse("expected two finite numbers");
    if (!table.points.empty() && row[0] < table.points.back()[0])
      throw refuse("the first column must not fall");
    if (table.points.size() == max_table_rows)
      throw refuse(fmt::format("a table has at most {} rows", max_table_rows));
    table.points.push_back(row);
  }
  if (table.points.empty()) throw bad_input(name + ": has no row of two numbers");
  return table;
}

}  // namespace rankine
