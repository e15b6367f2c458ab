#pragma once

#include "io/mesh_loader.hpp"

namespace rankine {

/// A slight overestimate of the peak memory use in bytes, summed over all ranks. It includes set-up
/// and output.
struct MemoryNeed {
  MemoryNeed(const MeshSize& size, const Execution& execution, const Problem& problem);

  double host;
  double device;
};

/// The free memory that one rank sees, and the numbers of ranks that share it.
struct MemorySupply {
  int ranks;
  int ranks_on_node;
  int ranks_on_gpu;
  std::size_t node_bytes;
  std::size_t process_bytes;
  std::size_t gpu_bytes;
  bool gpu_shares_host_memory;  ///< True if the GPU and the host use the same physical memory.
};

/// Throws if there is too little free memory. The message says how much is needed.
void require_memory(const MeshSize& size, const MemoryNeed& need, const MemorySupply& supply);

/// The fewest ranks on which 32-bit local indices can address the mesh.
double fewest_ranks(const MeshSize& size, const Problem& problem);

/// Throws if the mesh is too large for these ranks. The message says how much memory or how many
/// ranks it needs. Collective.
void require_capacity(const Communicator& comm, const MeshSize& size, const Execution& execution,
                      const Problem& problem);

}  // namespace rankine
