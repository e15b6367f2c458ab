#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace rankine {

/// A function that is linear between its points, and constant beyond them.
struct Table {
  /// Their first numbers never fall. A repeated one is a jump.
  std::vector<std::array<double, 2>> points;
  std::string source{};  ///< The lines of a file that the points were read from, if they were.

  double operator()(double argument) const;

  /// Gives the number of rows and the range of each column, for the log.
  std::string describe() const;
};

using Tables = std::map<std::string, std::shared_ptr<const Table>>;

}  // namespace rankine
