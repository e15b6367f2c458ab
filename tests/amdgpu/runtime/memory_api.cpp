// The part of HIP's runtime that allocates and copies. A call waits only where HIP documents that
// it does.

#include <cstring>

#include "amdgpu/runtime/device.hpp"

namespace amdgpu {
namespace {

constexpr std::size_t device_bytes = std::size_t{8} << 30;

hipError_t allocate(void** pointer, std::size_t bytes, bool device_only) {
  const U64 address =
      0 < bytes && bytes <= device_bytes ? device().memory.allocate(bytes, device_only) : 0;
  *pointer = std::bit_cast<void*>(address);
  return address != 0 || bytes == 0 ? hipSuccess : device().fail(hipErrorOutOfMemory);
}

/// Converts a host or device pointer to one that the host can dereference.
void* reachable(const void* pointer, std::size_t bytes) try {
  const auto address = std::bit_cast<U64>(pointer);
  return (address & device_tag) != 0 ? device().memory.at(address, bytes)
                                     : std::bit_cast<void*>(address);
} catch (const Fault& fault) {
  end_run(fault);
}

/// Whether this is ordinary host memory, which the runtime did not allocate.
bool is_pageable(const void* pointer) {
  return !device().memory.holds(std::bit_cast<U64>(pointer), 1);
}

}  // namespace
}  // namespace amdgpu

// NOLINTBEGIN(readability-identifier-naming): the names are HIP's.
extern "C" {

hipError_t hipMemGetInfo(size_t* free, size_t* total) {
  *free = *total = amdgpu::device_bytes;
  return hipSuccess;
}

hipError_t hipMalloc(void** pointer, size_t bytes) {
  return amdgpu::allocate(pointer, bytes, true);
}
hipError_t hipHostMalloc(void** pointer, size_t bytes, unsigned) {
  return amdgpu::allocate(pointer, bytes, false);
}
hipError_t hipMallocManaged(void** pointer, size_t bytes, unsigned) {
  return amdgpu::allocate(pointer, bytes, false);
}
hipError_t hipMemAdvise(const void*, size_t, hipMemoryAdvise, int) { return hipSuccess; }

hipError_t hipFree(void* pointer) {
  if (pointer == nullptr) return hipSuccess;
  static_cast<void>(hipDeviceSynchronize());
  const bool freed = amdgpu::device().memory.release(std::bit_cast<amdgpu::U64>(pointer));
  return freed ? hipSuccess : amdgpu::device().fail(hipErrorInvalidValue);
}
hipError_t hipHostFree(void* pointer) { return hipFree(pointer); }

hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes, hipMemcpyKind,
                          hipStream_t stream) {
  if (bytes == 0) return hipSuccess;
  void* const target = amdgpu::reachable(to, bytes);
  const void* const source = amdgpu::reachable(from, bytes);
  amdgpu::device().streams.submit(amdgpu::id_of(stream),
                                  [=] { std::memmove(target, source, bytes); });
  const bool waits = amdgpu::is_pageable(to) || amdgpu::is_pageable(from);
  return waits ? hipStreamSynchronize(stream) : hipSuccess;
}
hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  static_cast<void>(hipMemcpyAsync(to, from, bytes, kind, nullptr));
  return hipStreamSynchronize(nullptr);
}

hipError_t hipMemsetAsync(void* to, int value, size_t bytes, hipStream_t stream) {
  if (bytes == 0) return hipSuccess;
  void* const target = amdgpu::reachable(to, bytes);
  amdgpu::device().streams.submit(amdgpu::id_of(stream),
                                  [=] { std::memset(target, value, bytes); });
  return amdgpu::is_pageable(to) ? hipStreamSynchronize(stream) : hipSuccess;
}
// Despite its name, this waits only if the host can read the memory.
hipError_t hipMemset(void* to, int value, size_t bytes) {
  static_cast<void>(hipMemsetAsync(to, value, bytes, nullptr));
  const bool device_only = (std::bit_cast<amdgpu::U64>(to) & amdgpu::device_tag) != 0;
  return device_only ? hipSuccess : hipStreamSynchronize(nullptr);
}

hipError_t hipMemcpyToSymbolAsync(const void* variable, const void* from, size_t bytes,
                                  size_t offset, hipMemcpyKind kind, hipStream_t stream) {
  const auto& [module, name] = amdgpu::device().symbols.at(variable);
  const amdgpu::U64 address = *module ? (*module)->address_of(name) : 0;
  if (address == 0) return amdgpu::device().fail(hipErrorInvalidSymbol);
  return hipMemcpyAsync(std::bit_cast<void*>(address + offset), from, bytes, kind, stream);
}
hipError_t hipMemcpyToSymbol(const void* variable, const void* from, size_t bytes, size_t offset,
                             hipMemcpyKind kind) {
  const hipError_t error = hipMemcpyToSymbolAsync(variable, from, bytes, offset, kind, nullptr);
  return error == hipSuccess ? hipStreamSynchronize(nullptr) : error;
}
}
// NOLINTEND(readability-identifier-naming)
