#include "hydro/fused_cycle.hpp"
#include "hydro/models/solid.hpp"

namespace rankine {

template std::unique_ptr<Cycle> make_fused_cycle<Solid<Geometry::spatial>, true>(Topology&, State&,
                                                                                 Boundaries&);

}  // namespace rankine
