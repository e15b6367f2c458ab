#pragma once

#include <array>
#include <vector>

#include "accel/portability.hpp"
#include "io/gmsh/scanner.hpp"

namespace rankine {

/// A point, curve, surface or volume of the geometry that Gmsh meshed.
struct GmshEntity {
  std::int64_t dimension;
  GlobalId tag;
  auto operator<=>(const GmshEntity&) const = default;
};

/// An entry of the $Periodic section, which says that one entity's mesh is a copy of another's.
/// Each array has the copy first, and then the original.
struct GmshLink {
  std::array<GmshEntity, 2> entities;
  std::vector<std::array<GlobalId, 2>> node_pairs;
  /// Whether it has a matrix that is not a translation. The rest of the matrix is of no use, since
  /// Gmsh does not scale it with the nodes.
  bool turns;
};

/// Reads a $Periodic section.
std::vector<GmshLink> read_links(GmshScanner& in, int version);

}  // namespace rankine
