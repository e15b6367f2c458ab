#include "hydro/fused_cycle.hpp"
#include "hydro/models/fluid.hpp"

namespace rankine {

template std::unique_ptr<Cycle> make_fused_cycle<Fluid<4>, false>(Topology&, State&, Boundaries&);
template std::unique_ptr<Cycle> make_fused_cycle<Fluid<4>, true>(Topology&, State&, Boundaries&);

}  // namespace rankine
