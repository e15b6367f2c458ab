#pragma once

#include "hydro/remap/host/layout.hpp"

namespace rankine::remap {

/// Fills the layout's node edges and edge terms from its node corners.
void list_edges(Geometry geometry, Layout& layout);

}  // namespace rankine::remap
