// The part of HIP's runtime that loads and launches kernels.

#include <cxxabi.h>

#include <cstdio>
#include <cstdlib>

#include "amdgpu/runtime/device.hpp"

namespace amdgpu {
namespace {

struct CallConfiguration {
  dim3 groups;
  dim3 threads;
  std::size_t local_bytes;
  hipStream_t stream;
} pushed_call;

Module& load_module(const U8* bundle) {
  Device& gpu = device();
  const auto files = unbundle(bundle);
  if (!gpu.dispatcher) {
    const char* const wanted = std::getenv("RANKINE_EMULATED_TARGET");
    const char* const barrier = std::getenv("RANKINE_DROPPED_BARRIER");
    gpu.target.name = wanted != nullptr ? wanted : files.begin()->first;
    gpu.dispatcher.emplace(gpu.target, gpu.memory);
    if (barrier != nullptr) gpu.dispatcher->drop_barrier(std::stoi(barrier));
  }
  Module& module = gpu.modules.emplace_back();
  if (files.contains(gpu.target.name))
    module.emplace(files.at(gpu.target.name), gpu.target, gpu.memory);
  return module;
}

void run(const Launch& launch) try {
  device().dispatcher->run(launch);
} catch (const Fault& fault) {
  end_run(fault, launch.metadata.at(".name"));
}

}  // namespace

Device& device() {
  static auto* const one = new Device;
  return *one;
}

void end_run(const Fault& fault, const std::string& kernel) {
  std::fflush(nullptr);
  std::fprintf(stderr, "emulator: error: %s\n", fault.what());
  if (const char* name = abi::__cxa_demangle(kernel.c_str(), nullptr, nullptr, nullptr))
    std::fprintf(stderr, "  in %.600s\n", name);
  std::_Exit(99);
}

}  // namespace amdgpu

// NOLINTBEGIN(readability-identifier-naming): the names are HIP's.
extern "C" {

void* __hipRegisterFatBinary(const void* wrapper) try {
  return &amdgpu::load_module(static_cast<const amdgpu::U8* const*>(wrapper)[1]);
} catch (const amdgpu::Fault& fault) {
  amdgpu::end_run(fault);
}

void __hipUnregisterFatBinary(void* /*module*/) {}

void __hipRegisterFunction(void* module, const void* function, char* /*host_name*/,
                           const char* name) {
  amdgpu::device().symbols.try_emplace(function,
                                       amdgpu::Symbol{static_cast<amdgpu::Module*>(module), name});
}

void __hipRegisterVar(void* module, void* variable, char* host_name, char* name) {
  __hipRegisterFunction(module, variable, host_name, name);
}

hipError_t __hipPushCallConfiguration(dim3 groups, dim3 threads, size_t bytes, hipStream_t stream) {
  amdgpu::pushed_call = {groups, threads, bytes, stream};
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3* groups, dim3* threads, size_t* bytes,
                                     hipStream_t* stream) {
  *groups = amdgpu::pushed_call.groups;
  *threads = amdgpu::pushed_call.threads;
  *bytes = amdgpu::pushed_call.local_bytes;
  *stream = amdgpu::pushed_call.stream;
  return hipSuccess;
}

hipError_t hipLaunchKernel(const void* function, dim3 groups, dim3 threads, void** arguments,
                           size_t bytes, hipStream_t stream) try {
  amdgpu::Device& gpu = amdgpu::device();
  const auto& [module, name] = gpu.symbols.at(function);
  if (!*module) return gpu.fail(hipErrorNoBinaryForGpu);
  amdgpu::Launch launch{**module,
                        (*module)->kernel_metadata(name),
                        {groups.x, groups.y, groups.z},
                        {threads.x, threads.y, threads.z},
                        bytes};
  launch.copy_arguments(arguments);
  gpu.streams.submit(amdgpu::id_of(stream), [launch = std::move(launch)] { amdgpu::run(launch); });
  return hipSuccess;
} catch (const amdgpu::Fault& fault) {
  amdgpu::end_run(fault, amdgpu::device().symbols.at(function).name);
}

hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, const void* function) {
  const auto& [module, name] = amdgpu::device().symbols.at(function);
  if (!*module) return amdgpu::device().fail(hipErrorNoBinaryForGpu);
  const nlohmann::json& metadata = (*module)->kernel_metadata(name);
  *attributes = {};
  attributes->maxThreadsPerBlock = metadata.at(".max_flat_workgroup_size");
  attributes->numRegs = metadata.at(".vgpr_count");
  attributes->sharedSizeBytes = metadata.at(".group_segment_fixed_size");
  attributes->localSizeBytes = metadata.at(".private_segment_fixed_size");
  attributes->maxDynamicSharedSizeBytes =
      static_cast<int>(amdgpu::LocalMemory::capacity - attributes->sharedSizeBytes);
  return hipSuccess;
}
}
// NOLINTEND(readability-identifier-naming)
