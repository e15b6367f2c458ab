// The part of HIP's runtime that describes the device and its errors.

#include <hip/hip_version.h>

#include <cstdio>
#include <utility>

#include "amdgpu/runtime/device.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names are HIP's.
extern "C" {

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int /*device*/) {
  const amdgpu::Target& target = amdgpu::device().target;
  *properties = {};
  // rankine recognises an emulator by the first word of this name.
  std::snprintf(properties->name, sizeof properties->name, "Emulated AMD %s", target.name.c_str());
  std::snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "%s", target.name.c_str());
  properties->major = target.is_gfx9() ? 9 : target.is_gfx12() ? 12 : 11;
  properties->warpSize = target.wave_size();
  properties->multiProcessorCount = target.is_gfx9() ? 110 : 48;
  // The peak clocks of an MI250X and of a Radeon RX 7900 XTX, in kHz.
  properties->clockRate = target.is_gfx9() ? 1'700'000 : 2'500'000;
  properties->memoryClockRate = target.is_gfx9() ? 1'600'000 : 1'250'000;
  properties->maxThreadsPerMultiProcessor = 2048;
  properties->maxThreadsPerBlock = 1024;
  properties->regsPerBlock = 65536;
  properties->sharedMemPerBlock = properties->maxSharedMemoryPerMultiProcessor =
      amdgpu::LocalMemory::capacity;
  properties->managedMemory = 1;
  for (int axis = 0; axis < 3; ++axis) {
    properties->maxThreadsDim[axis] = 1024;
    properties->maxGridSize[axis] = axis == 0 ? 2147483647 : 65536;
  }
  return hipMemGetInfo(&properties->totalGlobalMem, &properties->totalGlobalMem);
}

hipError_t hipGetDeviceCount(int* count) { return *count = 1, hipSuccess; }
hipError_t hipGetDevice(int* device) { return *device = 0, hipSuccess; }
hipError_t hipSetDevice(int) { return hipSuccess; }
hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  hipDeviceProp_t properties;
  const hipError_t error = hipGetDeviceProperties(&properties, device);
  *value = 1;  // Kokkos's other questions are whether the device has a feature.
  if (attribute == hipDeviceAttributeClockRate) *value = properties.clockRate;
  if (attribute == hipDeviceAttributeMemoryClockRate) *value = properties.memoryClockRate;
  return error;
}
hipError_t hipDeviceGetPCIBusId(char* text, int bytes, int) {
  return std::snprintf(text, bytes, "no bus"), hipSuccess;
}

// The version is that of the headers, whose runtime the emulator replaces.
hipError_t hipRuntimeGetVersion(int* version) { return *version = HIP_VERSION, hipSuccess; }
hipError_t hipDriverGetVersion(int* version) { return hipRuntimeGetVersion(version); }

hipError_t hipPeekAtLastError() { return amdgpu::device().last_error; }
hipError_t hipGetLastError() { return std::exchange(amdgpu::device().last_error, hipSuccess); }

const char* hipGetErrorString(hipError_t error) {
  if (error == hipErrorNoBinaryForGpu) return "the program has no code for this GPU";
  return error == hipErrorOutOfMemory ? "out of memory" : "an invalid value";
}
const char* hipGetErrorName(hipError_t error) { return hipGetErrorString(error); }
}
// NOLINTEND(readability-identifier-naming)
