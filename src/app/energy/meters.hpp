// Finds the energy meters of a machine. Their libraries are loaded at run time, so the build needs
// none of them.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace rankine::energy {

struct Counter {
  std::string name;  ///< The ranks of a node that share a counter give it the same name.
  /// The joules so far, or else the present watts. It is empty if the counter cannot be read.
  std::function<std::optional<double>()> read;
  bool gives_power = false;
  double wraps_at = 0;  ///< The joules at which it starts again from zero, if it ever does.
};

struct Meter {
  std::string source;
  std::vector<Counter> counters;  ///< There are none if the machine has no meter.
  double power_cap = 0;           ///< In watts. It is zero if it is unknown.
  std::string driver{};           ///< The version of a GPU's driver, if it is known.
};

/// The meter of the GPU at a PCI address, or of the node's CPUs if the address is empty.
Meter find_meter(const std::string& bus, const std::filesystem::path& sys = "/sys");

}  // namespace rankine::energy
