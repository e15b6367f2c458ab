#include "app/bench/record.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <set>

#include "app/platform.hpp"
#include "app/version.hpp"
#include "io/run/summary.hpp"

namespace rankine::bench {
namespace {

std::vector<std::string> command_of(pid_t process) {
  std::ifstream file(fmt::format("/proc/{}/cmdline", process));
  std::vector<std::string> words;
  for (std::string word; std::getline(file, word, '\0');) words.push_back(word);
  return words;
}

/// The command of the parent process, unless that is a shell or a script, whose command is not
/// about this run.
std::vector<std::string> launcher() {
  const bool launched = std::ranges::any_of(
      std::array{"OMPI_COMM_WORLD_SIZE", "PMI_RANK", "SLURM_PROCID", "PALS_RANKID"},
      [](const char* name) { return std::getenv(name) != nullptr; });
  return launched ? command_of(getppid()) : std::vector<std::string>();
}

std::string allowed_cores() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "Cpus_allowed_list:") continue;
  status >> word;
  return word;
}

}  // namespace

nlohmann::ordered_json describe_conditions(const Communicator& comm, const Runner& runner) {
  const std::vector<Placement> placements = gather_placements(comm, runner);
  std::set<std::string> hosts;
  std::vector<std::string> devices;
  for (const Placement& placement : placements) {
    hosts.insert(placement.host);
    devices.push_back(placement.device);
  }
  const bool on_device = runner.backend() == Backend::device;
  nlohmann::ordered_json json = describe_platform(runner);
  json.update({{"date", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
               {"flags", RANKINE_FLAGS},
               {"precision", precision_name},
               {"backend", name_of(runner.backend())},
               {"emulated", runner.info().emulated},
               {"command", command_of(getpid())},
               {"launcher", launcher()},
               {"nodes", hosts.size()},
               {"ranks", comm.size()},
               {"threads", on_device ? 1 : runner.info().units},
               {"gpu_aware_mpi", comm.gpu_aware()},
               {"devices", devices},
               {"binding", comm.all_gather(allowed_cores())},
               {"environment", nlohmann::ordered_json::object()}});
  for (const char* const name :
       {"OMP_NUM_THREADS", "OMP_PROC_BIND", "OMP_PLACES", "ROCR_VISIBLE_DEVICES",
        "HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES", "MPICH_GPU_SUPPORT_ENABLED", "HSA_XNACK",
        "SLURM_CPU_BIND", "SLURM_TASKS_PER_NODE"}) {
    if (const char* const value = std::getenv(name)) json["environment"][name] = value;
  }
  return json;
}

}  // namespace rankine::bench
