#include "io/gmsh/scanner.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace rankine {
namespace {

constexpr int end_of_file = std::char_traits<char>::eof();
constexpr std::size_t longest_text = 1024;

bool is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::string quoted(std::string word) {
  if (word.empty()) return "the end of the file; is it cut off?";
  std::ranges::replace_if(
      word, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return "'" + word.substr(0, 40) + "'";
}

}  // namespace

std::string gmsh_location(const std::string& name, bool binary, std::int64_t location) {
  return name + (binary ? ", byte " : ":") + std::to_string(location);
}

Error GmshScanner::fault(const std::string& what) const {
  return bad_input(gmsh_location(name_, binary(), location()) + ": " + what);
}

int GmshScanner::next() {
  const int c = stream_.sbumpc();
  if (c != end_of_file) ++offset_;
  if (c == '\n') ++line_;
  return c;
}

std::string GmshScanner::word() {
  while (is_space(stream_.sgetc())) next();
  std::string text;
  while (!is_space(stream_.sgetc()) && stream_.sgetc() != end_of_file &&
         text.size() < longest_text) {
    text += static_cast<char>(next());
  }
  return text;
}

void GmshScanner::expect(const std::string& wanted) {
  if (const std::string found = word(); found != wanted) {
    throw fault("expected " + wanted + ", not " + quoted(found));
  }
}

bool GmshScanner::skip_word(const std::string& optional) {
  while (std::isspace(stream_.sgetc()) != 0) next();
  if (stream_.sgetc() != optional[0]) return false;
  expect(optional);
  return true;
}

std::string GmshScanner::rest_of_line() {
  std::string text;
  for (int c = next(); c != '\n' && c != end_of_file; c = next()) {
    if (text.size() == longest_text) throw fault("this line is too long");
    text += static_cast<char>(c);
  }
  return text;
}

void GmshScanner::skip_past(const std::string& marker) {
  for (std::size_t matched = 0; matched < marker.size();) {
    const int c = next();
    if (c == end_of_file) throw fault("expected " + quoted(marker) + ", not " + quoted(""));
    matched = static_cast<char>(c) == marker[matched] ? matched + 1 : c == marker[0] ? 1 : 0;
  }
}

void GmshScanner::skip_records(std::int64_t count, std::int64_t bytes) {
  if (binary()) {
    if (count > (std::int64_t{1} << 50) / bytes) throw fault("a count is too large");
    // A seek would discard the stream's buffer.
    count* bytes < 4096 ? lines_.ignore(count * bytes) : lines_.seekg(count * bytes, std::ios::cur);
    offset_ += count * bytes;
  }
  for (; !binary() && count > 0 && lines_.good(); --count) {
    start_record();
    lines_.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    ++line_;
  }
  if (!lines_.good()) throw fault("expected a number, not " + quoted(""));
}

std::int64_t GmshScanner::start_record() {
  while (!binary() && is_space(stream_.sgetc())) next();
  return line_;
}

void GmshScanner::end_record(std::int64_t line) {
  if (binary()) return;
  while (is_space(stream_.sgetc()) && stream_.sgetc() != '\n') next();
  if (line_ != line || next() != '\n') throw fault("a record is not one line");
}

template <class T>
T GmshScanner::parse(const char* kind) {
  const std::string text = word();
  T value{};
  const char* const end = text.data() + text.size();
  const auto result = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, value);
  if (result.ec == std::errc() && result.ptr == end) return value;
  throw fault(std::string("expected ") + kind + ", not " + quoted(text));
}

template <class T>
T GmshScanner::raw() {
  T value{};
  const std::streamsize got = stream_.sgetn(reinterpret_cast<char*>(&value), sizeof value);
  offset_ += got;
  if (got != sizeof value) throw fault("expected a number, not " + quoted(""));
  return value;
}

std::int64_t GmshScanner::not_negative(std::int64_t value) const {
  if (value < 0) throw fault("a count or a tag is negative");
  return value;
}

std::int64_t GmshScanner::text_integer() { return parse<std::int32_t>("a whole number"); }

std::int64_t GmshScanner::text_count() {
  return not_negative(parse<std::int64_t>("a whole number"));
}

std::int64_t GmshScanner::integer() { return binary() ? raw<std::int32_t>() : text_integer(); }

std::int64_t GmshScanner::size() {
  if (!binary()) return text_count();
  return not_negative(size_bytes_ == 4 ? raw<std::uint32_t>() : raw<std::int64_t>());
}

double GmshScanner::real() { return binary() ? raw<double>() : parse<double>("a number"); }

}  // namespace rankine
