// This file handles every difference between the supported Kokkos versions, 3.4 to 5.2.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdlib>

namespace rankine::compat {

#if defined(KOKKOS_ENABLE_HIP) && KOKKOS_VERSION < 40000
namespace hip = Kokkos::Experimental;
#else
namespace hip = Kokkos;
#endif

/// Before Kokkos 5.1, the scan on HIP has a race that can give wrong sums.
#if defined(KOKKOS_ENABLE_HIP) && KOKKOS_VERSION < 50100
inline constexpr bool scan_may_fail = true;
#else
inline constexpr bool scan_may_fail = false;
#endif

inline void initialize(int threads, int device) {
#if KOKKOS_VERSION < 30700
  // These versions know the variable that names a tool only by its older name.
  if (const char* const tool = std::getenv("KOKKOS_TOOLS_LIBS"))
    setenv("KOKKOS_PROFILE_LIBRARY", tool, 0);
  Kokkos::InitArguments settings;
  settings.num_threads = threads;
  settings.device_id = device;
  settings.disable_warnings = true;
#else
  Kokkos::InitializationSettings settings;
  settings.set_num_threads(threads).set_device_id(device).set_disable_warnings(true);
#endif
  Kokkos::initialize(settings);
}

#if KOKKOS_VERSION < 30700

template <class T>
KOKKOS_INLINE_FUNCTION void copy_words(volatile T& to, const volatile T& from) {
  using Word __attribute__((may_alias)) = int;
  for (std::size_t i = 0; i < sizeof(T) / sizeof(Word); ++i) {
    reinterpret_cast<volatile Word*>(&to)[i] = reinterpret_cast<const volatile Word*>(&from)[i];
  }
}

// These versions silently replace a functor's `join` by `+=` unless it takes volatile values.
#define RANKINE_VOLATILE_JOIN                                                                \
  KOKKOS_INLINE_FUNCTION void join(volatile value_type& to, const volatile value_type& from) \
      const {                                                                                \
    value_type a;                                                                            \
    value_type b;                                                                            \
    compat::copy_words(a, to);                                                               \
    compat::copy_words(b, from);                                                             \
    join(a, b);                                                                              \
    compat::copy_words(to, a);                                                               \
  }
#else

#define RANKINE_VOLATILE_JOIN
#endif

/// Whether Kokkos has a stable sort by key on the device. On CUDA it calls Thrust's radix sort.
#if defined(KOKKOS_ENABLE_CUDA) && KOKKOS_VERSION >= 40300
#define RANKINE_KOKKOS_SORTS
inline constexpr bool sorts_on_device = true;
#else
inline constexpr bool sorts_on_device = false;
#endif

/// The number of lanes in a wave (a warp on NVIDIA GPUs), which Kokkos fixes when it is built.
#if defined(KOKKOS_ENABLE_HIP)
inline constexpr int wave_size = hip::Impl::HIPTraits::WarpSize;
#else
inline constexpr int wave_size = 32;
#endif

#if defined(KOKKOS_ENABLE_HIP) && KOKKOS_VERSION < 30700
using HipManagedSpace = hip::HIPHostPinnedSpace;  // These versions have no managed space.
#elif defined(KOKKOS_ENABLE_HIP)
using HipManagedSpace = hip::HIPManagedSpace;
#endif

}  // namespace rankine::compat
