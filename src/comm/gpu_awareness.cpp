#include <cstdlib>

#include "accel/backend.hpp"
#include "comm/environment.hpp"

#if __has_include(<mpi-ext.h>)
#include <mpi-ext.h>
#endif

namespace rankine {

std::optional<bool> mpi_is_gpu_aware() {
  if (const char* cray = std::getenv("MPICH_GPU_SUPPORT_ENABLED")) return std::string(cray) == "1";

#if defined(MPIX_GPU_SUPPORT_CUDA)
  // MPICH's calls for one vendor are not used. Cray MPICH 8 lacks that for HIP, and before MPICH 4
  // that for CUDA fails an assertion.
  const auto supports = [](int kind) {
    int supported = 0;
    return MPIX_GPU_query_support(kind, &supported) == MPI_SUCCESS && supported != 0;
  };
  if (device_api() == "CUDA") return supports(MPIX_GPU_SUPPORT_CUDA);
#if defined(MPIX_GPU_SUPPORT_HIP)
  if (device_api() == "HIP") return supports(MPIX_GPU_SUPPORT_HIP);
#endif
#elif defined(MPIX_CUDA_AWARE_SUPPORT)
  if (device_api() == "CUDA") return MPIX_Query_cuda_support() != 0;
#endif
#if defined(MPIX_ROCM_AWARE_SUPPORT)
  if (device_api() == "HIP") return MPIX_Query_rocm_support() != 0;
#endif
  return std::nullopt;
}

}  // namespace rankine
