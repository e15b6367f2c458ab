#include "hydro/fused_cycle.hpp"
#include "hydro/models/general_fluid.hpp"

namespace rankine {

template std::unique_ptr<Cycle> make_fused_cycle<GeneralFluid<Geometry::planar>, true>(Topology&,
                                                                                       State&,
                                                                                       Boundaries&);
template std::unique_ptr<Cycle> make_fused_cycle<GeneralFluid<Geometry::axisymmetric>, true>(
    Topology&, State&, Boundaries&);

}  // namespace rankine
