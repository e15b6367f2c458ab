#pragma once

#include "app/bench/cases.hpp"
#include "app/energy/meters.hpp"
#include "io/run/summary.hpp"

namespace rankine::bench {

struct Plan {
  Tiles tiles;
  int repeats;           ///< A case is repeated until it has had this many runs,
  double seconds = 0;    ///< and their loops have taken this long.
  bool profile = false;  ///< Whether a profiled run follows each timed one.
};

/// Runs a case from its deck, checks it, and prints the result. Returns its entry in bench.json. A
/// case that breaks down has failed. Collective.
Json measure(const Communicator& comm, const Case& problem, const Deck& deck, const Plan& plan,
             const energy::Meter& meter);

}  // namespace rankine::bench
