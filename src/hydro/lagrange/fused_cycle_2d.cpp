#include "hydro/fused_cycle.hpp"
#include "hydro/models/fluid.hpp"

namespace rankine {

template std::unique_ptr<Cycle> make_fused_cycle<Fluid<4>, false>(const Mesh&, State&, Boundaries&);
template std::unique_ptr<Cycle> make_fused_cycle<Fluid<4>, true>(const Mesh&, State&, Boundaries&);

}  // namespace rankine
