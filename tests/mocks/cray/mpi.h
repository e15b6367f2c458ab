// The part of Cray MPICH 8's header that is about GPUs, on top of this machine's MPI. It names
// HIP's kind of support, but has no MPIX_Query_hip_support.
#pragma once

#include_next <mpi.h>

#undef MPIX_GPU_SUPPORT_CUDA
#undef MPIX_GPU_SUPPORT_HIP
#define MPIX_GPU_SUPPORT_CUDA 0
#define MPIX_GPU_SUPPORT_HIP 2
#define MPIX_Query_hip_support is_not_in_cray_mpich

extern "C" int MPIX_GPU_query_support(int kind, int* supported);
extern "C" int MPIX_Query_cuda_support();
