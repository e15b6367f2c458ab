#pragma once

#include "mesh/mesh.hpp"

namespace rankine {

/// What is to be joined.
struct PeriodicRecipe {
  std::vector<Point> translations;
  std::vector<Face> faces;  ///< This rank's outer faces that may be joined, in ascending order.
  bool joins_all;           ///< Whether it is an error if one of them has no partner.
};

/// Two translations are the same if they differ by less than this share of their length. It allows
/// for a mesh file whose coordinates have six digits.
inline constexpr double same_translation = 1e-4;

/// Leaves out each translation that is a linear combination of earlier ones.
std::vector<Point> independent_translations(const std::vector<Point>& translations);

/// Fills `mesh.periodic`, and removes the outer faces that the translations take to each other.
/// Throws if an independent translation joins no faces. Collective.
void join_periodic_faces(const PeriodicRecipe& recipe, Mesh& mesh);

}  // namespace rankine
