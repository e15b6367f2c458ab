#include "io/table/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <functional>

#include "io/deck/user_text.hpp"

namespace rankine {
namespace {

/// No instrument writes a longer header. The bound lets a file of too many rows be refused early.
constexpr std::size_t max_header_lines = 10'000;
/// The separator and the columns are told from this many of the last lines. A few spoilt rows are
/// outvoted there, and are then refused for what they are.
constexpr std::size_t sampled_lines = 100;

/// A semicolon or a tab comes first, since the numbers between them may hold commas.
constexpr std::array separators{';', '\t', ',', blank_separator};

bool is_filled(std::string_view field) { return !field.empty(); }

/// Before its first digit it may have a sign, a bracket or a currency, in up to three bytes.
bool starts_as_number(std::string_view field) {
  const std::size_t digit = field.find_first_of("0123456789");
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
  return digit <= 3 && std::ranges::none_of(field.substr(0, digit), is_letter);
}

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

/// A spreadsheet's error in the first column starts with '#' too, but has numbers beside it.
bool is_comment(std::string_view line) {
  return without_padding(line).starts_with('#') &&
         std::ranges::none_of(separators, [&](char separator) {
           const RowFields fields = split_fields(line, separator);
           return fields.size() > 1 && is_error_cell(fields[0]) &&
                  (is_number(fields[1]) ||
                   (is_error_cell(fields[1]) && separator != blank_separator));
         });
}

bool names_the_time(std::string_view heading) {
  const std::string_view word = heading.substr(0, heading.find_first_of(" _([/"));
  constexpr std::array names{"time", "second", "seconds", "zeit", "temps", "tiempo", "tempo"};
  return word == "t" || std::ranges::count(names, in_lower_case(word)) > 0;
}

}  // namespace

TableLayout::TableLayout(std::string_view text, std::string name, const TableFormat& format)
    : name_(std::move(name)), has_chosen_columns_(format.columns.has_value()) {
  collect_lines(text);
  find_separator();
  if (format.columns) {
    for (int c = 0; c < 2; ++c) {
      const auto* const heading = std::get_if<std::string>(&(*format.columns)[c]);
      columns_[c] = heading ? find_heading(*heading) : std::get<std::size_t>((*format.columns)[c]);
    }
    if (columns_[0] == columns_[1])
      throw bad_input(fmt::format("{}: 'columns' names column {} twice", name_, columns_[0] + 1));
  } else {
    find_usual_columns();
  }
  find_first_row();
  find_width();
  if (above_ && (!headings_ || headings_->number != above_->number)) refuse_spoilt_row(*above_);
  if (above_ && !has_chosen_columns_) refuse_other_meanings(*above_);
}

Error TableLayout::fault(const Line& line, const std::string& why) const {
  return bad_input(
      fmt::format("{}:{}: {}: '{}'", name_, line.number, why, abridged(std::string(line.text))));
}

TableLayout::Pair TableLayout::chosen_of(const RowFields& fields) const {
  const auto field = [&](std::size_t c) { return c < fields.size() ? fields[c] : ""; };
  return {field(columns_[0]), field(columns_[1])};
}

TableLayout::Pair TableLayout::pair_in(const Line& row) const {
  const RowFields fields = fields_of(row);
  const Pair pair = chosen_of(fields);
  if (!has_chosen_columns_ &&
      std::ranges::count_if(fields, is_filled) > std::ranges::count_if(pair, is_filled)) {
    throw fault(row,
                "a table has two columns, and this file has more; choose two with 'columns', by "
                "their headings or their numbers from 1");
  }
  // A number with an unquoted comma adds a field, and between blanks an empty field leaves none.
  const auto beyond = std::span(fields).subspan(std::min(width_, fields.size()));
  if (separator_ == blank_separator ? fields.size() != width_
                                    : std::ranges::any_of(beyond, is_number)) {
    throw fault(row, fmt::format("expected {} fields, as above, and this row has {}", width_,
                                 fields.size()));
  }
  return pair;
}

void TableLayout::collect_lines(std::string_view text) {
  for (int number = 1; !text.empty(); ++number) {
    const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    const Line line{number, {text.begin(), end}};
    text.remove_prefix(line.text.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    if (without_padding(line.text).find_first_not_of(",; \t\"") == std::string::npos) continue;
    if (!is_comment(line.text)) {
      lines_.push_back(line);
    } else if (comments_.size() < max_header_lines) {
      comments_.push_back({number, line.text.substr(line.text.find('#') + 1)});
    }
    if (lines_.size() > max_table_rows + max_header_lines)
      throw fault(line, fmt::format("a table has at most {} rows", max_table_rows));
  }
}

// The separator is the one that leaves the most of the text in rows of two or more numbers.
void TableLayout::find_separator() {
  const auto sample = std::span(lines_).last(std::min(lines_.size(), sampled_lines));
  separator_ = std::ranges::max(separators, {}, [&](char separator) {
    std::size_t characters = 0;
    bool occurs = false;
    for (const Line& line : sample) {
      RowFields numbers = split_fields(line.text, separator);
      occurs = occurs || numbers.size() > 1;
      std::erase_if(numbers, std::not_fn(is_number));
      for (const std::string_view number : numbers)
        characters += numbers.size() > 1 ? number.size() : 0;
    }
    return std::pair(characters, occurs);
  });
}

// Empty columns do not count, so these are the two that hold numbers most often.
void TableLayout::find_usual_columns() {
  std::vector<int> numbers(2);
  for (const Line& line : std::span(lines_).last(std::min(lines_.size(), sampled_lines))) {
    const RowFields fields = fields_of(line);
    if (std::ranges::count_if(fields, is_number) < 2) continue;
    numbers.resize(std::max(numbers.size(), fields.size()));
    for (std::size_t c = 0; c < fields.size(); ++c) numbers[c] += is_number(fields[c]) ? 1 : 0;
  }
  for (std::size_t& column : columns_) {
    column = std::ranges::max_element(numbers) - numbers.begin();
    numbers[column] = -1;
  }
  std::ranges::sort(columns_);
}

// An instrument's settings may name a channel too, so the lowest line with the heading counts.
std::size_t TableLayout::find_heading(const std::string& heading) {
  std::vector<Line> header;
  int end = 0;
  for (const Line& line : std::span(lines_).first(std::min(lines_.size(), max_header_lines))) {
    end = line.number;
    const RowFields fields = fields_of(line);
    const auto numbers = std::ranges::count_if(fields, is_number);
    if (numbers > 1 && numbers == std::ranges::count_if(fields, is_filled)) break;
    header.push_back(line);
  }
  std::ranges::copy_if(comments_, std::back_inserter(header),
                       [&](const Line& line) { return line.number < end; });
  std::ranges::sort(header, std::greater(), &Line::number);

  std::vector<std::string> names;
  for (const bool exactly : {true, false}) {
    const auto matches = [&](std::string_view field) {
      return exactly ? field == heading : in_lower_case(field) == in_lower_case(heading);
    };
    for (const Line& line : header) {
      const RowFields fields = fields_of(line);
      const auto found = std::ranges::find_if(fields, matches);
      if (std::ranges::count_if(fields, matches) > 1)
        throw fault(line, fmt::format("several columns are headed '{}'; give a number", heading));
      if (found != fields.end()) {
        if (!headings_ || line.number > headings_->number) headings_ = line;
        return found - fields.begin();
      }
      for (const std::string_view field : fields) {
        if (is_filled(field) && !is_number(field)) names.emplace_back(field);
      }
    }
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  throw bad_input(fmt::format("{}: no column is headed '{}'; {}", name_, abridged(heading),
                              abridged(suggestion(heading, names))));
}

void TableLayout::find_first_row() {
  const auto numbers_in = [&](std::size_t l) {
    return std::ranges::count_if(chosen_of(fields_of(lines_[l])), is_number);
  };
  for (; first_row_ < lines_.size(); ++first_row_) {
    const Line& line = lines_[first_row_];
    const RowFields fields = fields_of(line);
    // Channels may be headed by their numbers, after a word and above a line of units.
    const bool is_heading = (headings_ && line.number == headings_->number) ||
                            (!fields.empty() && is_filled(fields[0]) && !is_number(fields[0]) &&
                             first_row_ + 1 < lines_.size() && numbers_in(first_row_ + 1) == 0);
    if (numbers_in(first_row_) == 2 && !is_heading) return;
    // An oscilloscope may save a few times before its first value.
    const auto [time, value] = chosen_of(fields);
    const bool precedes_values =
        is_number(time) && value.empty() && fields.size() > std::ranges::max(columns_) &&
        (has_chosen_columns_ || std::ranges::count_if(fields, is_filled) == 1);
    if (!precedes_values) above_ = line;
  }
  const std::string why =
      has_chosen_columns_
          ? fmt::format("has no row with numbers in columns {} and {}", columns_[0] + 1,
                        columns_[1] + 1)
          : "has no row of two finite numbers, parted by a comma, a semicolon, a tab or spaces";
  if (lines_.empty()) throw bad_input(name_ + ": " + why);
  throw fault(lines_.back(), "the file ends here, and " + why);
}

void TableLayout::find_width() {
  width_ = fields_of(rows().front()).size();
  if (headings_) {
    const std::size_t headings = fields_of(*headings_).size();
    if (separator_ == blank_separator && headings != width_) {
      throw fault(*headings_, fmt::format("there are {} words above {} columns; give 'columns' as "
                                          "numbers",
                                          headings, width_));
    }
    width_ = headings;
  } else if (above_ && separator_ == ',' &&
             fields_of(*above_).size() > std::ranges::max(columns_)) {
    width_ = fields_of(*above_).size();
  }
}

void TableLayout::refuse_spoilt_row(const Line& above) const {
  const Pair pair = chosen_of(fields_of(above));
  const auto is_datum = [](std::string_view field) {
    return is_number(field) || is_error_cell(field) || in_lower_case(field) == "nan";
  };
  if (std::ranges::none_of(pair, is_datum) && !std::ranges::all_of(pair, starts_as_number)) return;
  throw fault(above, "expected two finite numbers; if this line is no row, start it with '# '");
}

// Two columns of numbers are not always a time and a value. With `columns`, the deck says they are.
void TableLayout::refuse_other_meanings(const Line& above) const {
  pair_in(rows().front());  // If there are more than two columns, that is the fault to name.
  const RowFields headings = fields_of(above);
  const auto refuse = [&](const std::string& doubt) {
    throw fault(above, fmt::format("{}. To read the file as it stands, give 'columns: [{}, {}]'",
                                   doubt, columns_[0] + 1, columns_[1] + 1));
  };
  const auto is_one_number = [](const Line& row) { return is_number(row.text); };
  if (separator_ == ',' && headings.size() == 1 && std::ranges::all_of(rows(), is_one_number))
    refuse("there is one heading, so this may be one column with decimal commas");

  const auto [first, second] = chosen_of(headings);
  if (names_the_time(second) && !names_the_time(first) && headings.size() == width_)
    refuse(fmt::format("the time seems to come second; 'columns: [{}, {}]' puts it first",
                       columns_[1] + 1, columns_[0] + 1));

  const auto time_in = [&](const Line& row) {
    return read_number(chosen_of(fields_of(row))[0], '.').value_or(NAN);
  };
  const auto skips = [&](const Line& a, const Line& b) { return time_in(b) != time_in(a) + 1; };
  if (std::ranges::any_of(headings, is_number) && separator_ != blank_separator &&
      std::ranges::adjacent_find(rows(), skips) == rows().end()) {
    refuse(
        "the first column counts samples, and this line seems to hold their start and spacing, "
        "which a formula must then apply");
  }
}

}  // namespace rankine
