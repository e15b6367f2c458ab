#include "accel/runner.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <array>

#include "accel/detail/gpu_api.hpp"
#include "accel/portability.hpp"
#include "accel/simd/vector_width.hpp"
#include "accel/system/host_memory.hpp"
#include "accel/system/proc_file.hpp"

namespace rankine {
namespace {

DeviceInfo host_info(Backend backend) {
  utsname system{};
  uname(&system);
  DeviceInfo info;
  info.architecture = system.machine;
  info.name = proc_value("/proc/cpuinfo", "model name").value_or("CPU");
  if (backend == Backend::threads) info.units = Kokkos::DefaultHostExecutionSpace().concurrency();
  info.lanes = register_bytes / sizeof(Real);
  info.free_bytes = free_node_bytes();
  info.clock_mhz = std::stod(proc_value("/proc/cpuinfo", "cpu MHz").value_or("0"));
  return info;
}

#ifdef RANKINE_GPU
DeviceInfo gpu_info() {
  const std::string task = "query the GPU";
  int device = 0;
  GpuProperties properties;
  std::array<char, 32> bus{};
  std::size_t total_bytes = 0;
  DeviceInfo info;
  check_gpu(RANKINE_GPU(GetDevice)(&device), task);
  check_gpu(RANKINE_GPU(GetDeviceProperties)(&properties, device), task);
  check_gpu(RANKINE_GPU(DeviceGetPCIBusId)(bus.data(), bus.size(), device), task);
  check_gpu(RANKINE_GPU(MemGetInfo)(&info.free_bytes, &total_bytes), task);
  info.name = properties.name;
  info.bus = bus.data();
  info.units = properties.multiProcessorCount;
  info.lanes = properties.warpSize;
  info.shares_host_memory = properties.integrated != 0;
  info.emulated = info.name.starts_with("Emulated");
  int runtime = 0;
  int driver = 0;
  check_gpu(RANKINE_GPU(RuntimeGetVersion)(&runtime), task);
  check_gpu(RANKINE_GPU(DriverGetVersion)(&driver), task);
  info.runtime = std::to_string(runtime);
  info.driver = std::to_string(driver);
#ifdef KOKKOS_ENABLE_HIP
  info.architecture = properties.gcnArchName;
  const std::array kilohertz{properties.clockRate, properties.memoryClockRate};
#else
  std::array kilohertz{0, 0};
  check_gpu(cudaDeviceGetAttribute(&kilohertz[0], cudaDevAttrClockRate, device), task);
  check_gpu(cudaDeviceGetAttribute(&kilohertz[1], cudaDevAttrMemoryClockRate, device), task);
  info.architecture = "sm_" + std::to_string(10 * properties.major + properties.minor);
#endif
  info.clock_mhz = kilohertz[0] / 1e3;
  info.memory_clock_mhz = kilohertz[1] / 1e3;
  return info;
}
#endif

}  // namespace

Runner::Runner() : backend_(built_backends().back()) {}

Runner::Runner(Backend backend, const Tuning& tuning) : backend_(backend), tuning_(tuning) {
  if (std::ranges::count(built_backends(), backend) == 0) {
    throw bad_input("this build has no " + std::string(name_of(backend)) + " back end");
  }
}

DeviceInfo Runner::info() const {
#ifdef RANKINE_GPU
  if (backend_ == Backend::device) return gpu_info();
#endif
  return host_info(backend_);
}

}  // namespace rankine
