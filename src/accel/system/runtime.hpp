#pragma once

#include <string>
#include <vector>

namespace rankine {

/// Starts Kokkos, and stops it when destroyed. A process has one, which must outlive every queue
/// and array.
class Runtime {
 public:
  /// Takes GPU number `rank_on_node`, modulo the number that this process can see.
  explicit Runtime(int threads, int rank_on_node = 0);
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
};

/// The logical CPUs on which this process may run threads.
std::vector<int> usable_cpus();

std::string kokkos_version();
std::string kokkos_configuration();

/// The build's options for the kernels of teams. See teams.hpp.
struct TeamOptions {
  int threads, resident;
  bool scratch_is_scarce;
};
TeamOptions team_options();

}  // namespace rankine
