#include "comm/environment.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <random>
#include <thread>

#include "accel/system/phases.hpp"
#include "accel/system/runtime.hpp"

namespace rankine {

namespace {

/// Open MPI takes up to a second to start a daemon and to probe networks and PCI devices, none of
/// which one rank alone needs. A user's own settings are kept, and other MPI libraries ignore
/// these.
void hasten_single_rank() {
  const char* const ranks = std::getenv("OMPI_COMM_WORLD_SIZE");
  const bool launched = std::getenv("PMIX_RANK") != nullptr || std::getenv("PMI_RANK") != nullptr ||
                        std::getenv("SLURM_STEP_ID") != nullptr ||
                        std::getenv("ALPS_APP_PE") != nullptr;
  if (ranks != nullptr ? std::string(ranks) != "1" : launched) return;
  if (ranks == nullptr) {
    // Without a daemon, all of a user's runs would share one session folder, and remove each
    // other's.
    const char* const temporary = std::getenv("TMPDIR");
    const std::string folder = std::string(temporary != nullptr ? temporary : "/tmp") +
                               "/ompi.rankine." + std::to_string(std::random_device()());
    setenv("OMPI_MCA_orte_top_session_dir", folder.c_str(), 0);
    setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
  }
  setenv("OMPI_MCA_pml", "ob1", 0);
  setenv("OMPI_MCA_btl", "self", 0);
  setenv("HWLOC_COMPONENTS", "-pci,-linuxio,-linux:pci,-linux:io,-opencl,-gl,-cuda,-nvml,-rsmi", 0);
}

}  // namespace

MpiSession::MpiSession() {
  const Phase phase("start::mpi");
  hasten_single_rank();
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
}

MpiSession::~MpiSession() { MPI_Finalize(); }

void MpiSession::abort(const Error& error, void (*report)(const Error&), int exit_code) {
  using namespace std::chrono_literals;
  constexpr int failure_tag = 1;  // A tag that no exchange uses.
  const Communicator world = Communicator::world();
  std::vector<MPI_Request> requests(world.size());
  for (int rank = world.rank() + 1; rank < world.size(); ++rank) {
    MPI_Isend(nullptr, 0, MPI_BYTE, rank, failure_tag, world.native(), &requests[rank]);
  }
  int lower_rank_failed = 0;
  for (int poll = 0; poll < 50 && lower_rank_failed == 0; ++poll) {
    std::this_thread::sleep_for(10ms);
    MPI_Iprobe(MPI_ANY_SOURCE, failure_tag, world.native(), &lower_rank_failed, MPI_STATUS_IGNORE);
  }
  // A lower rank has failed too, so this one waits to be ended by that rank's MPI_Abort.
  if (lower_rank_failed != 0) std::this_thread::sleep_for(10s);
  report(error);
  if (world.size() > 1) MPI_Abort(world.native(), exit_code);
  std::_Exit(exit_code);
}

int default_thread_count(const Communicator& comm) {
  const std::vector<int> mine = usable_cpus();
  std::vector<int> cpus_of_all_ranks = comm.node().all_gather(mine);
  if (const char* setting = std::getenv("OMP_NUM_THREADS")) {
    if (const long threads = std::strtol(setting, nullptr, 10); threads > 0) {
      return static_cast<int>(threads);
    }
  }
  std::ranges::sort(cpus_of_all_ranks);
  double share = 0;
  for (const int cpu : mine) {
    share += 1.0 / static_cast<double>(std::ranges::equal_range(cpus_of_all_ranks, cpu).size());
  }
  constexpr double round_off = 1e-9;
  return std::max(1, static_cast<int>(share + round_off));
}

std::string mpi_version() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
  int length = 0;
  MPI_Get_library_version(text.data(), &length);
  const std::string version = text.data();
  return version.substr(0, version.find_first_of(",\n"));
}

}  // namespace rankine
