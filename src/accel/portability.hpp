// The macros and types that a function needs to run on both the host and a device. This header does
// not include Kokkos, so that the files which only do arithmetic compile quickly.
#pragma once

#include <cstdint>

#if defined(__CUDACC__) || defined(__HIP__)
#define RANKINE_FUNCTION __attribute__((host, device, always_inline)) inline
#else
#define RANKINE_FUNCTION __attribute__((always_inline)) inline
#endif

// Loops over a cell's corners must unroll, or their arrays are kept in memory instead of registers.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define RANKINE_UNROLL _Pragma("unroll")
#define RANKINE_KEEP_ROLLED _Pragma("unroll 1")
#else
#define RANKINE_UNROLL _Pragma("GCC unroll 32")
#define RANKINE_KEEP_ROLLED _Pragma("GCC unroll 1")
#endif

namespace rankine {

/// Asks a CPU to start loading `value` into its cache. It does nothing on a GPU, which hides the
/// latency by running other threads.
template <class T>
RANKINE_FUNCTION void prefetch([[maybe_unused]] const T& value) {
#if !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)
  __builtin_prefetch(&value, 0, 2);
#endif
}

/// Asks an NVIDIA GPU to start loading `value` into the cache that its multiprocessors share.
template <class T>
RANKINE_FUNCTION void prefetch_on_device([[maybe_unused]] const T& value) {
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.global.L2 [%0];" ::"l"(&value));
#endif
}

/// The precision of the fields. Time and global sums are double in every build.
#ifdef RANKINE_SINGLE_PRECISION
using Real = float;
#else
using Real = double;
#endif

/// The type of counts and indices within one rank.
using Index = std::int32_t;

/// The type of counts and indices over all ranks.
using GlobalId = std::int64_t;

}  // namespace rankine
