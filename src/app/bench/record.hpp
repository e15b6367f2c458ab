#pragma once

#include <nlohmann/json.hpp>

#include "accel/runner.hpp"
#include "comm/communicator.hpp"

namespace rankine::bench {

/// All that another site needs to know of the build, the machine and the launch. Collective.
nlohmann::ordered_json describe_conditions(const Communicator& comm, const Runner& runner);

}  // namespace rankine::bench
