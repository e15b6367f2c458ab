#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace rankine {

/// A function that is linear between its points, and constant beyond them.
struct Table {
  std::vector<std::array<double, 2>>
      points;  ///< Their first numbers never fall. A repeated one is a jump.

  double operator()(double argument) const;
};

using Tables = std::map<std::string, std::shared_ptr<const Table>>;

inline constexpr std::size_t max_table_rows = 1'000'000;

/// Reads two columns of text, as a spreadsheet or an oscilloscope saves them. `name` is for
/// messages.
Table parse_table(std::string text, const std::string& name);

}  // namespace rankine
