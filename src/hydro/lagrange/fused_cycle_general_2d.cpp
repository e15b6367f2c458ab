#include "hydro/fused_cycle.hpp"
#include "hydro/models/general_fluid.hpp"

namespace rankine {

template std::unique_ptr<Cycle> make_fused_cycle<GeneralFluid<Geometry::planar>, true>(const Mesh&,
                                                                                       State&,
                                                                                       Boundaries&);
template std::unique_ptr<Cycle> make_fused_cycle<GeneralFluid<Geometry::axisymmetric>, true>(
    const Mesh&, State&, Boundaries&);

}  // namespace rankine
