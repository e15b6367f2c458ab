#pragma once

#include <array>

#include "mesh/slab.hpp"

namespace rankine {

/// A brick of equal cells. A 2D box has one cell along z, and lies in z = 0.
struct Box {
  int dimension = 3;
  std::array<GlobalId, 3> cells{1, 1, 1};
  Point min{0, 0, 0};
  Point max{1, 1, 1};
};

/// This rank's share of the box, with the face groups xmin ... zmax.
Slab box_slab(const Communicator& comm, const Box& box);

}  // namespace rankine
