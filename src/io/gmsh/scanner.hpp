#pragma once

#include <cstdint>
#include <istream>
#include <string>

#include "accel/error.hpp"

namespace rankine {

/// Reads the words, lines and numbers of an ASCII or binary Gmsh file, and tracks its location in
/// the file for error messages.
class GmshScanner {
 public:
  GmshScanner(std::istream& stream, std::string name)
      : lines_(stream), stream_(*stream.rdbuf()), name_(std::move(name)) {}

  /// After this call, integers, sizes and reals are read as raw bytes.
  void set_binary(int size_bytes) { size_bytes_ = size_bytes; }
  bool binary() const { return size_bytes_ > 0; }

  /// Returns the current line number, or the byte offset in a binary file.
  std::int64_t location() const { return binary() ? offset_ : line_; }
  Error fault(const std::string& what) const;

  /// Returns the next word, or an empty string at the end of the file.
  std::string word();
  void expect(const std::string& wanted);
  /// Skips the next word if it starts as `optional` does, and throws unless it is that word.
  bool skip_word(const std::string& optional);
  std::string rest_of_line();
  /// Skips everything up to and including `marker`.
  void skip_past(const std::string& marker);

  /// Passes over `count` records without parsing them. In a binary file each has `bytes` bytes, and
  /// in an ASCII file each is one line that is not blank.
  void skip_records(std::int64_t count, std::int64_t bytes);
  /// In an ASCII file, moves to the first word of a record, and returns its line.
  std::int64_t start_record();
  /// In an ASCII file, throws unless the record that started on `line` has filled just that line.
  void end_record(std::int64_t line);
  /// The bytes of a count or a tag in a binary file.
  int size_bytes() const { return size_bytes_; }

  /// These two read ASCII numbers, even in a binary file.
  std::int64_t text_integer();
  std::int64_t text_count();

  std::int64_t integer();
  std::int64_t size();  ///< Reads a count or a tag, and throws if it is negative.
  double real();

 private:
  int next();
  template <class T>
  T parse(const char* kind);
  template <class T>
  T raw();
  std::int64_t not_negative(std::int64_t value) const;

  std::istream& lines_;
  std::streambuf& stream_;
  std::string name_;
  int size_bytes_ = 0;
  std::int64_t line_ = 1;
  std::int64_t offset_ = 0;
};

/// Formats a location as "part.msh:12", or as "part.msh, byte 3456" for a binary file.
std::string gmsh_location(const std::string& name, bool binary, std::int64_t location);

}  // namespace rankine
