// Usage: query API KIND. Prints whether rankine, built for that GPU API, finds Cray MPICH to be
// GPU-aware when the library supports that kind of GPU. With a negative kind, the query fails.

#include <cstdio>
#include <cstdlib>

#include "accel/backend.hpp"
#include "comm/environment.hpp"

namespace {
const char* built_api = nullptr;
int supported_kind = 0;
}  // namespace

extern "C" int MPIX_GPU_query_support(int kind, int* supported) {
  *supported = kind == supported_kind || supported_kind < 0 ? 1 : 0;
  return supported_kind < 0 ? MPI_ERR_OTHER : MPI_SUCCESS;
}

// In MPICH 3.4, from which Cray MPICH 8 derives, this call fails an assertion.
extern "C" int MPIX_Query_cuda_support() { std::abort(); }

std::string_view rankine::device_api() { return built_api; }

int main(int /*count*/, char** arguments) {
  built_api = arguments[1];
  supported_kind = std::atoi(arguments[2]);
  const std::optional<bool> aware = rankine::mpi_is_gpu_aware();
  std::puts(!aware ? "unknown" : *aware ? "yes" : "no");
}
