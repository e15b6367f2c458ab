#pragma once

#include <hip/hip_runtime_api.h>

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "amdgpu/runtime/dispatcher.hpp"
#include "amdgpu/streams.hpp"

namespace amdgpu {

/// The code of one translation unit. It has none if it was built for other targets only.
using Module = std::optional<CodeObject>;

/// A kernel or a variable, as the host knows it.
struct Symbol {
  Module* module;
  std::string name;
};

/// The one emulated GPU, for one host thread.
struct Device {
  GlobalMemory memory;
  Target target;
  std::optional<Dispatcher> dispatcher;
  Streams streams;
  std::deque<Module> modules;
  std::map<const void*, Symbol> symbols;  ///< The keys are the symbols' host addresses.
  hipError_t last_error = hipSuccess;

  hipError_t fail(hipError_t error) { return last_error = error; }
};

/// The device is never destroyed, since a program frees memory from its static destructors.
Device& device();

/// A stream's handle is its number.
inline Streams::Id id_of(hipStream_t stream) { return std::bit_cast<Streams::Id>(stream); }

/// Prints the fault, and exits with code 99.
[[noreturn]] void end_run(const Fault& fault, const std::string& kernel = "");

}  // namespace amdgpu
