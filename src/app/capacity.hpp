#pragma once

#include "io/mesh_loader.hpp"

namespace rankine {

/// A little more than the peak of all ranks together, set-up and output included.
struct MemoryNeed {
  MemoryNeed(const MeshSize& size, const Execution& execution);

  double host;
  double device;
};

/// The fewest ranks on which 32-bit local indices can address the mesh.
double fewest_ranks(const MeshSize& size);

/// Throws, with the size needed, if the mesh cannot fit these ranks. Collective.
void require_capacity(const Communicator& comm, const MeshSize& size, const Execution& execution);

}  // namespace rankine
