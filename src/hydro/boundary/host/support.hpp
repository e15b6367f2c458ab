#pragma once

#include "hydro/boundary/host/layout.hpp"

namespace rankine {

/// The part of gravity that the boundaries can hold up. Walls hold up only what is in the span of
/// their normals, and along any other direction all of the material falls freely. Collective.
Point supported_gravity(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout);

}  // namespace rankine
