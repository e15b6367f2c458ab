// The pieces of a table's text: its encoding, its fields and the spellings of its numbers.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rankine {

/// Converts text that is marked as UTF-16 to UTF-8, and leaves any other as it is. Returns nothing
/// if the bytes are not text.
std::optional<std::string> decode_text(std::string bytes);

/// Removes the spaces and quotes around a field, and a byte-order mark.
std::string_view without_padding(std::string_view text);

/// This separator stands for any run of spaces and tabs.
inline constexpr char blank_separator = ' ';

using RowFields = std::vector<std::string_view>;

/// Splits a line at the separators that are not in quotes. An empty field keeps its place.
RowFields split_fields(std::string_view line, char separator);

/// Reads a finite number whose decimal mark is `mark`, a point or a comma. The other of the two, a
/// space or an apostrophe may part its thousands.
std::optional<double> read_number(std::string_view field, char mark);

inline bool is_number(std::string_view field) {
  return read_number(field, '.') || read_number(field, ',');
}

/// Whether a field is what a spreadsheet shows in place of a number, such as #DIV/0! or ####.
bool is_error_cell(std::string_view field);

}  // namespace rankine
