#pragma once

#include <map>
#include <string>
#include <vector>

#include "accel/runner.hpp"
#include "comm/communicator.hpp"

namespace rankine {

/// "0.1.0 (commit)"
std::string version_text();

/// The device and the versions of what this program is built from.
std::map<std::string, std::string> describe_platform(const Runner& runner);

struct Placement {
  std::string host;
  std::string device;
  int sharers;  ///< The ranks on this GPU, itself included. One on a CPU.
};

/// Where each rank runs. Collective.
std::vector<Placement> place_ranks(const Communicator& comm, const Runner& runner);

}  // namespace rankine
