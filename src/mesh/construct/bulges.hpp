// The faces on a curved surface are chords of it. If refinement left its new nodes on them, the
// surface would stay a polyhedron, whose facets tilt against a flow along it and slow that flow.
#pragma once

#include <map>

#include "mesh/slab.hpp"

namespace rankine {

/// The ids of an edge's ends, in ascending order.
using EdgeKey = std::array<GlobalId, 2>;

inline EdgeKey edge_key(GlobalId a, GlobalId b) { return {std::min(a, b), std::max(a, b)}; }

struct Bulge {
  Point move;      ///< It leads from the edge's midpoint to the smooth surface.
  EdgeKey family;  ///< The periodic images of an edge have the same one.
};

using Bulges = std::map<EdgeKey, Bulge>;

/// The bulges of the outer edges that are curved. Faces that meet at less than `feature_angle`, in
/// degrees, are one smooth surface. The result is the same on every rank, and for any number of
/// ranks. Collective.
Bulges find_bulges(const Communicator& comm, const Slab& slab, double feature_angle);

}  // namespace rankine
