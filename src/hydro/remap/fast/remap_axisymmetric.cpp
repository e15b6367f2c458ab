#include "hydro/remap/fast/transport.hpp"

namespace rankine {

template std::unique_ptr<Remap> make_remap<Geometry::axisymmetric>(Core&, const remap::Layout&);

}  // namespace rankine
