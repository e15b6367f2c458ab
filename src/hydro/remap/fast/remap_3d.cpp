#include "hydro/remap/fast/transport.hpp"

namespace rankine {

template std::unique_ptr<Remap> make_fast_remap<Geometry::spatial>(
    remap::Workspace&, State&, Boundaries&, const ArrayView<const Crossing>&);

}  // namespace rankine
