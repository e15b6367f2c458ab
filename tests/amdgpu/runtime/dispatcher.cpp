#include "amdgpu/runtime/dispatcher.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "amdgpu/table.hpp"

namespace amdgpu {
namespace {

constexpr std::size_t packet_bytes = 64;
constexpr std::size_t argument_bytes = 16384;
constexpr U32 most_threads = 1024;

U64 product(const Launch::Extents& extents) { return U64{extents[0]} * extents[1] * extents[2]; }

Launch::Extents unflatten(U64 index, const Launch::Extents& extents) {
  return {static_cast<U32>(index % extents[0]), static_cast<U32>(index / extents[0] % extents[1]),
          static_cast<U32>(index / extents[0] / extents[1])};
}

/// The value of an argument that the runtime supplies, by its kind.
U64 hidden_argument(const std::string& kind, const Launch& launch) {
  const int axis = kind.back() - 'x';
  if (kind.starts_with("hidden_block_count")) return launch.groups[axis];
  if (kind.starts_with("hidden_group_size")) return launch.threads[axis];
  if (kind == "hidden_grid_dims") return 3;
  return kind == "hidden_dynamic_lds_size" ? launch.dynamic_local_bytes : 0;
}

}  // namespace

void Launch::copy_arguments(void** given) {
  arguments.assign(metadata.at(".kernarg_segment_size").get<std::size_t>(), 0);
  if (!metadata.contains(".args")) return;
  for (const nlohmann::json& argument : metadata.at(".args")) {
    const auto& kind = argument.at(".value_kind").get_ref<const std::string&>();
    const U64 hidden = hidden_argument(kind, *this);
    const void* const value = kind.starts_with("hidden_") ? &hidden : *given++;
    std::memcpy(arguments.data() + argument.at(".offset").get<std::size_t>(), value,
                argument.at(".size"));
  }
}

/// The kernel descriptor, as LLVM's AMDGPU documentation lays it out.
struct Dispatcher::Descriptor {
  U32 local_bytes;
  U32 private_bytes;
  std::array<U32, 2> unused_sizes;
  I64 entry_offset;
  std::array<U32, 7> unused_resources;
  U32 resources_2;
  U32 properties;

  /// Each of the first seven properties requests scalar registers, which are assigned in this
  /// order.
  enum Property {
    private_buffer,
    dispatch_packet,
    queue,
    kernel_arguments,
    dispatch_id,
    flat_scratch_init,
    private_size,
    wave_32 = 10,
    dynamic_stack
  };
  bool has(int property) const { return (properties >> property & 1) != 0; }
  U32 user_registers() const { return resources_2 >> 1 & 31; }
  bool wants_wave_offset() const { return (resources_2 & 1) != 0; }
  bool wants_group_id(int axis) const { return (resources_2 >> (7 + axis) & 1) != 0; }
};

Dispatcher::Dispatcher(Target target, GlobalMemory& memory)
    : target_(std::move(target)),
      global_(memory),
      packet_(memory.allocate(packet_bytes + argument_bytes, false)),
      waves_(most_threads / target_.wave_size()) {}

void Dispatcher::run(const Launch& launch) {
  const auto& descriptor =
      *std::bit_cast<const Descriptor*>(launch.code.address_of(launch.metadata.at(".symbol")));
  const U64 threads = product(launch.threads);
  const std::size_t local_bytes = descriptor.local_bytes + launch.dynamic_local_bytes;
  if (threads == 0 || product(launch.groups) == 0)
    throw Fault("a refused launch: it has no threads");
  if (threads > std::min(most_threads, launch.metadata.at(".max_flat_workgroup_size").get<U32>()))
    throw Fault("a refused launch: its teams are larger than its launch bounds");
  if (local_bytes > LocalMemory::capacity)
    throw Fault("a refused launch: it needs over 64 KiB of LDS");
  if ((descriptor.has(Descriptor::wave_32) ? 32 : 64) != target_.wave_size())
    throw Fault("a refused launch: the kernel was compiled for another wave size");
  write_packet(launch);

  const bool is_team_kernel = launch.metadata.at(".name").get_ref<const std::string&>().find(
                                  "TeamLoop") != std::string::npos;
  const auto waves = std::span(waves_).first((threads - 1) / target_.wave_size() + 1);
  const auto has_ended = [](const Wave& wave) { return wave.state == Wave::State::ended; };
  for (U64 group = 0; group < product(launch.groups); ++group) {
    local_.start_workgroup(local_bytes);
    for (Wave& wave : waves) start_wave(launch, descriptor, unflatten(group, launch.groups), wave);
    while (!std::ranges::all_of(waves, has_ended)) {
      for (Wave& wave : waves) {
        if (!has_ended(wave)) run_to_barrier(launch.code, wave, is_team_kernel);
      }
      local_.pass_barrier();
    }
  }
}

void Dispatcher::write_packet(const Launch& launch) {
  U8* const packet = global_.at(packet_, packet_bytes + launch.arguments.size());
  std::memset(packet, 0, packet_bytes);
  for (int axis = 0; axis < 3; ++axis) {
    const U32 grid = launch.groups[axis] * launch.threads[axis];
    std::memcpy(packet + 4 + 2 * axis, &launch.threads[axis], sizeof(U16));
    std::memcpy(packet + 12 + 4 * axis, &grid, sizeof grid);
  }
  std::ranges::copy(launch.arguments, packet + packet_bytes);
}

void Dispatcher::start_wave(const Launch& launch, const Descriptor& descriptor,
                            const Launch::Extents& group, Wave& wave) {
  wave.lanes = target_.wave_size();
  wave.number = static_cast<int>(&wave - waves_.data());
  wave.global = &global_;
  wave.local = &local_;
  wave.state = Wave::State::running;
  wave.pc = std::bit_cast<U64>(&descriptor) + descriptor.entry_offset;
  const std::size_t stack_bytes = descriptor.has(Descriptor::dynamic_stack) ? 16384 : 0;
  wave.private_memory.assign((descriptor.private_bytes + stack_bytes) * wave.lanes, 0xff);

  // Where a kernel asks for preloaded arguments, the prologue for old firmware loads them.
  wave.scalar.fill(0xdbdbdbdb);
  wave.scalar[null_register] = 0;
  const std::array<std::pair<U64, int>, 7> values_and_words{{{0, 4},
                                                             {packet_, 2},
                                                             {0, 2},
                                                             {packet_ + packet_bytes, 2},
                                                             {0, 2},
                                                             {0, 2},
                                                             {descriptor.private_bytes, 1}}};
  U32 next = 0;
  for (int property = Descriptor::private_buffer; property <= Descriptor::private_size;
       ++property) {
    const auto [value, words] = values_and_words[property];
    for (int k = 0; descriptor.has(property) && k < words; ++k)
      wave.scalar[next++] = static_cast<U32>(value >> 32 * (k % 2));
  }
  next = descriptor.user_registers();
  if (target_.is_gfx12()) {
    wave.scalar[first_ttmp + 7] = group[1] | group[2] << 16;
    wave.scalar[first_ttmp + 8] = wave.number << 25;
    wave.scalar[first_ttmp + 9] = group[0];
  }
  for (int axis = 0; axis < 3 && !target_.is_gfx12(); ++axis) {
    if (descriptor.wants_group_id(axis)) wave.scalar[next++] = group[axis];
  }
  if (descriptor.wants_wave_offset() && descriptor.has(Descriptor::private_buffer))
    wave.scalar[next] = 0;

  const U64 first_thread = static_cast<U64>(wave.number) * wave.lanes;
  const U64 lanes = std::min<U64>(wave.lanes, product(launch.threads) - first_thread);
  wave.scalar[exec + 1] = 0;
  wave.set_mask(exec, ~U64{0} >> (64 - lanes));
  wave.for_active_lanes([&](int lane) {
    const auto [x, y, z] = unflatten(first_thread + lane, launch.threads);
    wave.vector[0][lane] = x | y << 10 | z << 20;
  });
}

void Dispatcher::run_to_barrier(CodeObject& code, Wave& wave, bool is_team_kernel) {
  wave.state = Wave::State::running;
  while (wave.state == Wave::State::running) {
    Instruction& instruction = code.instruction_at(wave.pc);
    wave.pc += instruction.size;
    try {
      instruction.execute(wave, instruction);
    } catch (const Fault& fault) {
      throw Fault(std::string(fault.what()) + "\n  at " + instruction.text);
    }
    const bool counts = wave.state == Wave::State::at_barrier && is_team_kernel && wave.number == 0;
    if (counts && barriers_until_drop_ > 0 && --barriers_until_drop_ == 0) {
      instruction.execute = do_nothing;
      wave.state = Wave::State::running;
    }
  }
}

}  // namespace amdgpu
