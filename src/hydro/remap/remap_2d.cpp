#include "hydro/remap/mesh_mover.hpp"

namespace rankine {

template std::unique_ptr<Remap> make_remap<Geometry::planar>(Core&);

}  // namespace rankine
