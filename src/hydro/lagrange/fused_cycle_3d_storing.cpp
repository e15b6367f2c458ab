#include "hydro/fused_cycle.hpp"
#include "hydro/models/fluid.hpp"

namespace rankine {

template std::unique_ptr<Cycle> make_fused_cycle<Fluid<8>, true>(Topology&, State&, Boundaries&);

}  // namespace rankine
