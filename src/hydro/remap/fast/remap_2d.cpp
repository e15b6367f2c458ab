#include "hydro/remap/fast/transport.hpp"

namespace rankine {

template std::unique_ptr<Remap> make_fast_remap<Geometry::planar>(remap::Workspace&, State&,
                                                                  Boundaries&,
                                                                  const ArrayView<const Crossing>&);

}  // namespace rankine
