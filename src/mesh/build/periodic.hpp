#pragma once

#include "mesh/mesh.hpp"

namespace rankine {

/// Fills `mesh.periodic`, and removes the outer faces that the translations take to each other.
/// Translations that follow from earlier ones are dropped. Throws if one joins no faces.
/// Collective.
void join_periodic_faces(const std::vector<Point>& translations, Mesh& mesh);

}  // namespace rankine
