#include "io/table/parse.hpp"

#include <fmt/format.h>

#include "io/table/layout.hpp"

namespace rankine {
namespace {

/// The first number that can be read in only one way settles the mark. 1,250 and 1.250 do not.
char find_decimal_mark(const TableLayout& layout) {
  std::optional<Error> doubt;
  // Semicolons go with decimal commas, and commas and spaces with points. Tabs go with either.
  const char usual = layout.separator() == ';' ? ',' : '.';
  for (const TableLayout::Line& row : layout.rows()) {
    for (const std::string_view field : layout.pair_in(row)) {
      const auto with_point = read_number(field, '.');
      const auto with_comma = read_number(field, ',');
      if (with_point == with_comma) continue;
      if (!with_point || !with_comma) return with_point ? '.' : ',';
      if (doubt || (layout.separator() != '\t' && field.find(usual) != std::string::npos)) continue;
      doubt = layout.fault(row, fmt::format("{} may be {} or {}, and no other number settles it; "
                                            "give 'decimal_mark: point' or 'comma'",
                                            field, *with_point, *with_comma));
    }
  }
  if (doubt) throw Error(*doubt);
  return usual;
}

}  // namespace

Table parse_table(std::string bytes, const std::string& name, const TableFormat& format) {
  const std::optional<std::string> text = decode_text(std::move(bytes));
  if (!text) throw bad_input(name + ": is not text, or is cut off; save it as CSV, in UTF-8");
  const TableLayout layout(*text, name, format);
  const auto rows = layout.rows();
  if (rows.size() > max_table_rows) {
    throw layout.fault(rows[max_table_rows],
                       fmt::format("a table has at most {} rows", max_table_rows));
  }
  const char mark = format.decimal_mark ? *format.decimal_mark : find_decimal_mark(layout);

  Table table{{},
              fmt::format("lines {} to {} of {}", rows.front().number, rows.back().number, name)};
  table.points.reserve(rows.size());
  for (const TableLayout::Line& row : rows) {
    const auto number = [&](std::string_view field) {
      if (const auto value = read_number(field, mark)) return *value;
      if (!is_number(field)) throw layout.fault(row, "expected two finite numbers");
      throw layout.fault(row, fmt::format("this file's decimal mark is a {}, and that of {} is not",
                                          mark == '.' ? "point" : "comma", field));
    };
    const auto [time, value] = layout.pair_in(row);
    const std::array point{number(time), number(value)};
    if (!table.points.empty() && point[0] < table.points.back()[0])
      throw layout.fault(row, "the first column must not fall");
    table.points.push_back(point);
  }
  return table;
}

}  // namespace rankine
