#include "io/table/text.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "accel/error.hpp"

namespace rankine {
namespace {

constexpr std::string_view no_break_space = "\u00A0";
constexpr std::string_view narrow_space = "\u202F";
constexpr std::string_view decimal_digits = "0123456789";

/// Spells a number's typographic signs, and Fortran's exponent, as C does.
std::string in_plain_signs(std::string_view field) {
  constexpr std::array<std::array<std::string_view, 2>, 5> spellings{
      {{"\u2212", "-"}, {no_break_space, " "}, {narrow_space, " "}, {"D", "e"}, {"d", "e"}}};
  std::string text(field);
  for (const auto& [sign, plain] : spellings) {
    for (auto at = text.find(sign); at != std::string::npos; at = text.find(sign))
      text.replace(at, sign.size(), plain);
  }
  return text;
}

/// Removes the marks between thousands, if they stand where those do: so not from 0,001 or 12,5.
void join_thousands(std::string& text, char decimal_mark) {
  const std::size_t start = text.starts_with('-') ? 1 : 0;
  const std::size_t first = text.find_first_not_of(decimal_digits, start);
  if (first == start || first > start + 3 || text[start] == '0') return;
  const char mark = text[first];
  if (mark == decimal_mark || std::string_view(".,' ").find(mark) == std::string::npos) return;
  if (text.find_first_of("eE") != std::string::npos) return;
  const auto digits_after = [&](std::size_t at) {
    return std::min(text.find_first_not_of(decimal_digits, at + 1), text.size()) - at - 1;
  };
  for (std::size_t at = first; text[at] == mark && digits_after(at) == 3; at += 3)
    text.erase(at, 1);
}

}  // namespace

std::optional<std::string> decode_text(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    std::string text(bytes.size() / 2 * 3, '\0');  // Two bytes become at most three.
    char* from = bytes.data();
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    auto* const converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
      throw system_failure("this system's iconv cannot read UTF-16");
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    if (unread > 0) return std::nullopt;
    text.resize(text.size() - room);
    bytes = std::move(text);
  }
  if (bytes.find('\0') != std::string::npos) return std::nullopt;
  return bytes;
}

std::string_view without_padding(std::string_view text) {
  constexpr std::array<std::string_view, 6> paddings{" ",      "\t",           "\"",
                                                     "\uFEFF", no_break_space, narrow_space};
  for (std::size_t before = std::string::npos; text.size() != before;) {
    before = text.size();
    for (const std::string_view padding : paddings) {
      if (text.starts_with(padding)) text.remove_prefix(padding.size());
      if (text.ends_with(padding)) text.remove_suffix(padding.size());
    }
  }
  return text;
}

RowFields split_fields(std::string_view line, char separator) {
  const bool blank = separator == blank_separator;
  RowFields fields;
  bool quoted = false;
  for (std::size_t start = 0, i = 0; i <= line.size(); ++i) {
    if (i < line.size()) {
      if (line[i] == '"') quoted = !quoted;
      if (quoted || (line[i] != separator && (!blank || line[i] != '\t'))) continue;
    }
    const std::string_view field = line.substr(start, i - start);
    if (!blank || !without_padding(field).empty() || field == "\"\"")
      fields.push_back(without_padding(field));
    start = i + 1;
  }
  return fields;
}

std::optional<double> read_number(std::string_view field, char mark) {
  if (field.starts_with('+') && !field.starts_with("+-")) field.remove_prefix(1);
  // A comma at either end of a field is a separator.
  if (field.starts_with(',') || field.ends_with(',')) return std::nullopt;
  std::string text = in_plain_signs(field);
  join_thousands(text, mark);
  if (mark == ',' && text.find('.') != std::string::npos) return std::nullopt;
  std::ranges::replace(text, mark, '.');
  double value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
    return std::nullopt;
  return value;
}

bool is_error_cell(std::string_view field) {
  // Their names are in capitals, in the spreadsheet's language.
  const auto is_of_a_comment = [](char c) { return c == ' ' || ('a' <= c && c <= 'z'); };
  return field.size() > 2 && field[0] == '#' && std::ranges::none_of(field, is_of_a_comment) &&
         !is_number(field.substr(1));
}

}  // namespace rankine
