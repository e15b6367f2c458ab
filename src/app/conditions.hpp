#pragma once

#include "app/energy/meters.hpp"
#include "io/run/summary.hpp"

namespace rankine {

/// All that another site needs to know of the build, the machine and the launch. Collective.
Json describe_conditions(const Communicator& comm, const Runner& runner,
                         const energy::Meter& meter);

}  // namespace rankine
