// Reads a table from text, as a spreadsheet or an oscilloscope saves it.
#pragma once

#include <optional>
#include <variant>

#include "io/table/table.hpp"

namespace rankine {

inline constexpr std::size_t max_table_rows = 1'000'000;

/// What a deck may say about its table's file. What it leaves open, the file itself must settle.
struct TableFormat {
  using Column = std::variant<std::size_t, std::string>;  ///< An index from 0, or a heading.

  std::optional<std::array<Column, 2>> columns;
  std::optional<char> decimal_mark;
};

/// A file is a header and then data, with one separator and one decimal mark throughout. Whatever
/// could be read in two ways is refused with its line. `name` is for messages.
Table parse_table(std::string bytes, const std::string& name, const TableFormat& format = {});

}  // namespace rankine
