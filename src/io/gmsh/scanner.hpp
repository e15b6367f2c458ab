#pragma once

#include <cstdint>
#include <istream>
#include <string>

#include "accel/error.hpp"

namespace rankine {

/// Reads the words, lines and numbers of a Gmsh file, in text or binary, and knows where it is.
class GmshScanner {
 public:
  GmshScanner(std::istream& stream, std::string name)
      : stream_(*stream.rdbuf()), name_(std::move(name)) {}

  /// From here on, integers, sizes and reals are raw bytes.
  void set_binary(int size_bytes) { size_bytes_ = size_bytes; }
  bool binary() const { return size_bytes_ > 0; }

  /// A line number, or in a binary file an offset.
  std::int64_t place() const { return binary() ? offset_ : line_; }
  Error fault(const std::string& what) const;

  /// Empty at the end of the file.
  std::string word();
  void expect(const std::string& wanted);
  std::string rest_of_line();
  /// Passes everything up to and including this text.
  void skip_past(const std::string& marker);

  /// These two are text in a binary file too.
  std::int64_t text_integer();
  std::int64_t text_count();

  std::int64_t integer();
  std::int64_t size();  ///< Not negative.
  double real();

 private:
  int next();
  template <class T>
  T parse(const char* kind);
  template <class T>
  T raw();
  std::int64_t not_negative(std::int64_t value) const;

  std::streambuf& stream_;
  std::string name_;
  int size_bytes_ = 0;
  std::int64_t line_ = 1;
  std::int64_t offset_ = 0;
};

/// "part.msh:12", or "part.msh, byte 3456".
std::string gmsh_place(const std::string& name, bool binary, std::int64_t place);

}  // namespace rankine
