#pragma once

#include <span>

#include "accel/error.hpp"
#include "io/table/parse.hpp"
#include "io/table/text.hpp"

namespace rankine {

/// Finds where the data are in a table's text: the separator, the two columns, and the line at
/// which the header ends. Throws if a row of data could be taken for a line of the header.
class TableLayout {
 public:
  struct Line {
    int number;
    std::string_view text;
  };
  using Pair = std::array<std::string_view, 2>;

  /// The text must outlive this object. `name` is for messages.
  TableLayout(std::string_view text, std::string name, const TableFormat& format);

  char separator() const { return separator_; }
  /// The lines below the header, less the empty ones and the comments. There is at least one.
  std::span<const Line> rows() const { return std::span(lines_).subspan(first_row_); }
  /// Returns a row's time and value. Throws if its other fields put their places in doubt.
  Pair pair_in(const Line& row) const;

  Error fault(const Line& line, const std::string& why) const;

 private:
  RowFields fields_of(const Line& line) const { return split_fields(line.text, separator_); }
  Pair chosen_of(const RowFields& fields) const;

  void collect_lines(std::string_view text);
  void find_separator();
  void find_usual_columns();
  std::size_t find_heading(const std::string& heading);
  void find_first_row();
  void find_width();
  void refuse_spoilt_row(const Line& above) const;
  void refuse_other_meanings(const Line& above) const;

  std::string name_;
  bool has_chosen_columns_;
  std::vector<Line> lines_;
  std::vector<Line> comments_;  ///< Without their '#'. One of them may hold the headings.
  char separator_ = ',';
  std::array<std::size_t, 2> columns_{0, 1};
  std::optional<Line> headings_;  ///< The lowest line in which a heading from the deck was found.
  std::size_t first_row_ = 0;
  std::optional<Line> above_;  ///< The header's last line.
  std::size_t width_ = 0;      ///< The number of fields that a row should have.
};

}  // namespace rankine
