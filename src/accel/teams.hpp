// Loops in which a team works on each item, with scratch memory of its own. On a GPU a team is a
// block of threads. On the host it is one thread, whose parallelism comes from SIMD lanes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "accel/error.hpp"
#include "accel/loops.hpp"

// The launch bounds: the maximum number of threads in a team, and how many such teams (CUDA) or how
// many waves per SIMD unit (HIP) must be resident at once. Together they set the registers that a
// team kernel may use.
#if !defined(RANKINE_TEAM_THREADS) && defined(KOKKOS_ENABLE_HIP)
#define RANKINE_TEAM_THREADS 256
#define RANKINE_TEAM_RESIDENT 2
#elif !defined(RANKINE_TEAM_THREADS) && defined(RANKINE_SINGLE_PRECISION)
#define RANKINE_TEAM_THREADS 640
#define RANKINE_TEAM_RESIDENT 1
#elif !defined(RANKINE_TEAM_THREADS)
#define RANKINE_TEAM_THREADS 384
#define RANKINE_TEAM_RESIDENT 1
#define RANKINE_SMALL_KERNEL_THREADS 640
#define RANKINE_HUGE_KERNEL_THREADS 256
#endif
#ifndef RANKINE_SMALL_KERNEL_THREADS
#define RANKINE_SMALL_KERNEL_THREADS RANKINE_TEAM_THREADS
#define RANKINE_HUGE_KERNEL_THREADS RANKINE_TEAM_THREADS
#endif

// An AMD compute unit has 64 KiB of scratch for all of its teams; an NVIDIA one has up to 228.
#if !defined(RANKINE_SCARCE_SCRATCH) && defined(KOKKOS_ENABLE_HIP)
#define RANKINE_SCARCE_SCRATCH 1
#elif !defined(RANKINE_SCARCE_SCRATCH)
#define RANKINE_SCARCE_SCRATCH 0
#endif

// nvcc compiles the host branch of a kernel for the device too, where it rejects vector types.
#ifdef __CUDA_ARCH__
#define RANKINE_HOST_ONLY(...)
#else
#define RANKINE_HOST_ONLY(...) __VA_ARGS__
#endif

namespace rankine {

inline constexpr bool scratch_is_scarce = RANKINE_SCARCE_SCRATCH;

struct SerialTeam {
  std::byte* scratch;  ///< Aligned to 64 bytes.
};

template <class Member>
struct ParallelTeam {
  const Member& member;
  std::byte* scratch;  ///< Aligned to 16 bytes.

  RANKINE_FUNCTION int thread() const { return member.team_rank(); }
  RANKINE_FUNCTION int size() const { return member.team_size(); }
  RANKINE_FUNCTION void barrier() const {
#ifdef __CUDA_ARCH__
    // Kokkos's barrier has a branch for vector lanes, across which nvcc moves no instruction.
    __syncthreads();
#else
    member.team_barrier();
#endif
  }
};

/// Rounds a count of threads up to a multiple of 64, which is whole waves of 32 or 64 lanes.
constexpr int whole_waves(int threads) { return (threads + 63) / 64 * 64; }

/// On CUDA these have 96, 168 and 255 registers, so that five, three and two teams of 128 fit a
/// multiprocessor.
enum class KernelSize { small, large, huge };

template <KernelSize Size>
inline constexpr int most_team_threads = Size == KernelSize::small  ? RANKINE_SMALL_KERNEL_THREADS
                                         : Size == KernelSize::huge ? RANKINE_HUGE_KERNEL_THREADS
                                                                    : RANKINE_TEAM_THREADS;

struct TeamShape {
  int threads;  ///< The threads of a team on a GPU. A host team always has one.
  std::size_t scratch_bytes;
};

namespace detail {

template <class Items, class Body, bool OnHost>
struct TeamLoop {
  // On the host, Kokkos's scratch level 0 is too small. Both levels are ordinary memory there.
  static constexpr int level = OnHost ? 1 : 0;
  static constexpr std::size_t alignment = OnHost ? 64 : 16;

  Items items;
  Body body;
  std::size_t scratch_bytes;

  template <class Member>
  RANKINE_FUNCTION void operator()(const Member& member) const {
#ifdef __CUDA_ARCH__
    // This is the memory that Kokkos has reserved, but at an address that the compiler knows. It
    // starts with room for team reductions, which no body can call.
    extern __shared__ __align__(16) std::byte scratch[];
#else
    auto* scratch =
        static_cast<std::byte*>(member.team_scratch(int{level}).get_shmem(scratch_bytes));
    scratch += -reinterpret_cast<std::uintptr_t>(scratch) % alignment;
#endif
    if constexpr (OnHost) {
      RANKINE_HOST_ONLY(body(SerialTeam{scratch}, items[member.league_rank()]));
    } else {
      body(ParallelTeam<Member>{member, scratch}, items[member.league_rank()]);
    }
  }
};

}  // namespace detail

/// Queues `body(team, item)` for every item, where the team is a SerialTeam or a ParallelTeam.
template <KernelSize Size = KernelSize::large, Sequence Items, class Body>
void for_each_team(const Queue& queue, const std::string& label, const Items& items,
                   const TeamShape& shape, const Body& body) {
  if (items.size() == 0) return;
  dispatch(queue, [&]<class Space>(const Space& space) {
    using Kernel = detail::TeamLoop<Items, Body, is_host_space<Space>>;
    using Policy =
        Kokkos::TeamPolicy<Space,
                           Kokkos::LaunchBounds<most_team_threads<Size>, RANKINE_TEAM_RESIDENT>>;
    const Kernel kernel{items, body, shape.scratch_bytes + Kernel::alignment};
    const int threads = is_host_space<Space> ? 1 : shape.threads;
    Policy policy(space, items.size(), threads);
    // Kokkos's figure leaves room for one number from each of 1024 threads.
    const std::size_t most_scratch =
        Policy::scratch_size_max(0) + sizeof(double) * (1024 - threads);
    if (!is_host_space<Space> &&
        (threads > most_team_threads<Size> || kernel.scratch_bytes > most_scratch)) {
      throw bad_input(label + ": a team of " + std::to_string(threads) + " threads with " +
                      std::to_string(kernel.scratch_bytes) +
                      " bytes of scratch is too large for this GPU and build; use smaller patches");
    }
    policy.set_scratch_size(Kernel::level, Kokkos::PerTeam(kernel.scratch_bytes));
    Kokkos::parallel_for(label, light_weight(policy), kernel);
  });
}

}  // namespace rankine
