#pragma once

#include "io/mesh_loader.hpp"

namespace rankine {

/// A little more than the peak of all ranks together, set-up and output included.
struct MemoryNeed {
  MemoryNeed(const MeshSize& size, const Execution& execution);

  double host;
  double device;
};

/// What is free where one rank runs, and how many ranks share it.
struct MemorySupply {
  int ranks;
  int ranks_on_node;
  int ranks_on_gpu;
  std::size_t node_bytes;
  std::size_t process_bytes;
  std::size_t gpu_bytes;
  bool one_pool;  ///< Whether the GPU's memory is the node's.
};

/// Throws, with the size needed, if the supply is too small.
void require_memory(const MeshSize& size, const MemoryNeed& need, const MemorySupply& supply);

/// The fewest ranks on which 32-bit local indices can address the mesh.
double fewest_ranks(const MeshSize& size);

/// Throws, with the size needed, if the mesh cannot fit these ranks. Collective.
void require_capacity(const Communicator& comm, const MeshSize& size, const Execution& execution);

}  // namespace rankine
