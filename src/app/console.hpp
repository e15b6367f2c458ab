#pragma once

#include <fmt/format.h>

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
