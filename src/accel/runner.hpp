#pragma once

#include <cstddef>
#include <string>

#include "accel/backend.hpp"

namespace rankine {

struct DeviceInfo {
  std::string name;
  std::string architecture;         ///< "sm_90", "gfx90a", "x86_64"
  std::string bus;                  ///< A GPU's PCI address, which tells two GPUs apart.
  int units = 1;                    ///< Threads, or a GPU's multiprocessors.
  int lanes = 1;                    ///< Numbers in a vector register, or threads in a wave.
  bool shares_host_memory = false;  ///< A GPU whose memory is the host's, as on an MI300A.
  bool emulated = false;            ///< An emulated GPU, whose timings mean nothing.
  std::size_t free_bytes = 0;
  double clock_mhz = 0;  ///< This and the next are zero where they are unknown.
  double memory_clock_mhz = 0;
  std::string runtime, driver;  ///< The versions of a GPU's software, as its API numbers them.
};

/// The maximum number of threads in a GPU block of a plain loop. Without a launch bound, HIP
/// compiles for 1024 and leaves a kernel too few registers.
inline constexpr unsigned loop_threads = 256;

/// Choices that change the speed of a runner's queues, and no result.
struct Tuning {
  Memory memory = Memory::device;  ///< That of an array which asks for none.
  /// The threads in a GPU's block, for a loop that is a stage or takes batches. Zero leaves the
  /// choice to Kokkos.
  int block_size = 0;
  bool overlap = true;             ///< Whether a cycle computes while its messages travel.
  bool atomic_reductions = false;  ///< Whether `largest_of` combines by atomics, or by a tree.
};

/// A back end to run on. Runners of every back end can exist at the same time.
class Runner {
 public:
  /// The fastest back end of this build.
  Runner();
  /// Throws if this build lacks the back end.
  explicit Runner(Backend backend, const Tuning& tuning = {});

  Backend backend() const { return backend_; }
  const Tuning& tuning() const { return tuning_; }
  DeviceInfo info() const;

 private:
  Backend backend_;
  Tuning tuning_;
};

}  // namespace rankine
