#include "accel/runtime.hpp"

#include <sched.h>

#include "accel/gpu_api.hpp"

#ifdef KOKKOS_ENABLE_OPENMP
#include <omp.h>
#endif

namespace rankine {

Runtime::Runtime(int threads, [[maybe_unused]] int rank_on_node) {
  int device = 0;
#ifdef RANKINE_GPU
  int visible = 0;
  check_gpu(RANKINE_GPU(GetDeviceCount)(&visible), "find a GPU, which this build needs");
  device = rank_on_node % visible;
#endif
  compat::initialize(threads, device);
}

Runtime::~Runtime() { Kokkos::finalize(); }

std::vector<int> usable_cpus() {
  std::vector<int> cpus;
#ifdef KOKKOS_ENABLE_OPENMP
  // Under OMP_PROC_BIND, OpenMP has already narrowed this thread's own mask to one place.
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

std::string kokkos_version() {
  constexpr int version = KOKKOS_VERSION;
  return std::to_string(version / 10000) + "." + std::to_string(version / 100 % 100) + "." +
         std::to_string(version % 100);
}

}  // namespace rankine
