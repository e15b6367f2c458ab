#pragma once

#include "amdgpu/runtime/code_object.hpp"

namespace amdgpu {

struct Launch {
  using Extents = std::array<U32, 3>;

  CodeObject& code;
  const nlohmann::json& metadata;
  Extents groups;
  Extents threads;  ///< The number of threads in each workgroup.
  std::size_t dynamic_local_bytes;
  std::vector<U8> arguments{};  ///< The kernel's argument segment.

  /// Copies the caller's arguments, which need not outlive its call, and adds the hidden ones.
  void copy_arguments(void** given);
};

/// Runs one workgroup after another, and within each, one wave at a time from barrier to barrier.
class Dispatcher {
 public:
  Dispatcher(Target target, GlobalMemory& memory);

  /// Throws a Fault on a launch that a GPU would refuse, too.
  void run(const Launch& launch);

  /// Injects a race, to test the race check: the team kernels skip the nth barrier that they reach.
  void drop_barrier(int nth) { barriers_until_drop_ = nth; }

 private:
  struct Descriptor;

  void write_packet(const Launch& launch);
  void start_wave(const Launch& launch, const Descriptor& descriptor, const Launch::Extents& group,
                  Wave& wave);
  void run_to_barrier(CodeObject& code, Wave& wave, bool is_team_kernel);

  Target target_;
  GlobalMemory& global_;
  LocalMemory local_;
  U64 packet_;  ///< The dispatch packet, and then the kernel's arguments.
  std::vector<Wave> waves_;
  int barriers_until_drop_ = 0;
};

}  // namespace amdgpu
