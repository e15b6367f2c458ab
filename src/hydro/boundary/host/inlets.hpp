// An inlet or a piston that is part of a wall. The wall would hold the nodes on its rim still, and
// one face would deliver nothing. So it takes over the next faces of the wall, and its velocity
// tapers to zero across the rim, in such a way that it displaces exactly its own area times u.
#pragma once

#include "hydro/boundary/host/layout.hpp"

namespace rankine {

/// Gives a velocity condition to each wall face that goes on smoothly from one. Collective.
void widen_inlets(const Mesh& mesh, const Problem& problem, double min_cosine,
                  BoundaryLayout& layout);

/// The drive at each of the layout's nodes.
HostArray<NodeDrive> find_node_drives(const BoundaryLayout& layout);

}  // namespace rankine
