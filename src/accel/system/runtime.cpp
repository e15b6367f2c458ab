#include "accel/system/runtime.hpp"

#include <malloc.h>
#include <sched.h>

#include <array>
#include <sstream>

#include "accel/detail/gpu_api.hpp"

#ifdef KOKKOS_ENABLE_OPENMP
#include <omp.h>
#endif
#include "accel/system/host_loops.hpp"
#include "accel/teams.hpp"

namespace rankine {

#ifdef RANKINE_GPU
namespace {

__global__ void report_wave_size(int* lanes) { *lanes = warpSize; }

/// Launches a test kernel, because Kokkos does not check launches for errors, and a kernel that was
/// built for another GPU silently does nothing.
void check_kernels_run(int device) {
  GpuProperties properties;
  check_gpu(RANKINE_GPU(SetDevice)(device), "select the GPU");
  check_gpu(RANKINE_GPU(GetDeviceProperties)(&properties, device), "query the GPU");
  const std::string task = std::string("run a kernel on the ") + properties.name +
                           ", for which Kokkos and rankine must be built";
  void* on_device = nullptr;
  std::array<void*, 1> arguments{&on_device};
  int lanes = 0;
  check_gpu(RANKINE_GPU(Malloc)(&on_device, sizeof lanes), "allocate on the GPU");
  check_gpu(RANKINE_GPU(LaunchKernel)(reinterpret_cast<const void*>(report_wave_size), 1, 1,
                                      arguments.data(), 0, nullptr),
            task);
  check_gpu(RANKINE_GPU(Memcpy)(&lanes, on_device, sizeof lanes, RANKINE_GPU(MemcpyDeviceToHost)),
            task);
  check_gpu(RANKINE_GPU(Free)(on_device), task);
  if (lanes == compat::wave_size) return;
  throw system_failure("cannot " + task + ": its waves have " + std::to_string(lanes) +
                       " lanes, and this Kokkos was built for " +
                       std::to_string(compat::wave_size));
}

}  // namespace
#endif

Runtime::Runtime(int threads, [[maybe_unused]] int rank_on_node) {
  int device = 0;
#ifdef RANKINE_GPU
  int visible = 0;
  check_gpu(RANKINE_GPU(GetDeviceCount)(&visible), "find a GPU, which this build needs");
  device = rank_on_node % visible;
  check_kernels_run(device);
  // Beside a GPU's loop, much of a run goes into faulting in the host's pages. So the large arrays
  // of the set-up and the output reuse those that others have freed.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
#endif
  compat::initialize(threads, device);
  set_host_threads(threads);
  set_host_loop_backend(built_backends().back());
}

Runtime::~Runtime() {
  set_host_loop_backend(std::nullopt);
  Kokkos::finalize();
}

std::vector<int> usable_cpus() {
  std::vector<int> cpus;
#ifdef KOKKOS_ENABLE_OPENMP
  // Under OMP_PROC_BIND, OpenMP has already narrowed this thread's affinity mask to one OpenMP
  // place (see OMP_PLACES), so the CPUs of all of those are collected instead.
  for (int place = 0; place < omp_get_num_places(); ++place) {
    const std::size_t before = cpus.size();
    cpus.resize(before + omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, cpus.data() + before);
  }
  if (!cpus.empty()) return cpus;
#endif
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) != 0) return {0};
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &mask)) cpus.push_back(cpu);
  }
  return cpus;
}

std::string kokkos_configuration() {
  std::ostringstream text;
  Kokkos::print_configuration(text);
  return text.str();
}

TeamOptions team_options() {
  return {RANKINE_TEAM_THREADS, RANKINE_TEAM_RESIDENT, scratch_is_scarce};
}

std::string kokkos_version() {
  constexpr int version = KOKKOS_VERSION;
  return std::to_string(version / 10000) + "." + std::to_string(version / 100 % 100) + "." +
         std::to_string(version % 100);
}

}  // namespace rankine
