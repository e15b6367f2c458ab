#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <string>

#include "comm/communicator.hpp"

namespace rankine {

/// Prints a line from the first rank, at once: under mpirun the output is a pipe.
inline void say(const Communicator& comm, const std::string& line) {
  if (!comm.is_root()) return;
  std::puts(line.c_str());
  std::fflush(stdout);
}

inline void say(const Communicator& comm, const std::string& label, const std::string& value) {
  say(comm, fmt::format("  {:<16}{}", label, value));
}

/// For the first rank to call.
inline void warn(const std::string& message) {
  std::fprintf(stderr, "rankine: warning: %s\n", message.c_str());
}

/// A path as one word of a shell's command.
inline std::string shell_word(const std::string& path) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-+./").find(static_cast<char>(c)) != std::string_view::npos;
  };
  std::string word = path.starts_with('-') ? "./" : "";
  for (const char c : path) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return std::ranges::all_of(path, is_plain) ? word : fmt::format("'{}'", word);
}

/// "1.5 GB"
inline std::string bytes_text(double bytes) {
  const char* unit = "kMGTPE";
  for (bytes /= 1000; bytes >= 999.5 && unit[1] != '\0'; bytes /= 1000) ++unit;
  return fmt::format("{:.3g} {}B", bytes, *unit);
}

/// "1 rank", "2 ranks"
inline std::string counted(GlobalId count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace rankine
