#include "app/conditions.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <set>

#include "accel/system/runtime.hpp"
#include "app/platform.hpp"
#include "app/version.hpp"

namespace rankine {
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

/// The variables that tune OpenMP, Kokkos, the GPUs' runtimes, MPICH and Slurm's binding.
Json tuning_environment() {
  Json variables = Json::object();
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    for (const char* const start : {"OMP_", "KOKKOS_", "ROCR_", "HIP_", "HSA_", "GPU_MAX_", "CUDA_",
                                    "MPICH_", "SLURM_CPU_BIND", "SLURM_TASKS_PER_NODE"}) {
      if (text.starts_with(start))
        variables[std::string(text.substr(0, equals))] = text.substr(equals + 1);
    }
  }
  return variables;
}

template <class T>
Json or_null(const T& value) {
  return value == T{} ? Json() : Json(value);
}

}  // namespace

Json describe_conditions(const Communicator& comm, const Runner& runner,
                         const energy::Meter& meter) {
  const std::vector<Placement> placements = gather_placements(comm, runner);
  std::set<std::string> hosts;
  std::vector<std::string> devices;
  for (const Placement& placement : placements) {
    hosts.insert(placement.host);
    devices.push_back(placement.device);
  }
  const bool on_device = runner.backend() == Backend::device;
  const DeviceInfo device = runner.info();
  const TeamOptions teams = team_options();
  Json json = describe_platform(runner);
  json.update({{"date", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
               {"flags", RANKINE_FLAGS},
               {"precision", precision_name},
               {"backend", name_of(runner.backend())},
               {"emulated", device.emulated},
               {"command", command_of(getpid())},
               {"launcher", launcher()},
               {"nodes", hosts.size()},
               {"ranks", comm.size()},
               {"threads", on_device ? 1 : device.units},
               {"gpu_aware_mpi", comm.gpu_aware()},
               {"devices", devices},
               {"binding", comm.all_gather(allowed_cores())},
               {"environment", tuning_environment()},
               {"runtime", or_null(device.runtime)},
               {"driver", or_null(meter.driver.empty() ? device.driver : meter.driver)},
               {"compute_units", device.units},
               {"clock_mhz", or_null(device.clock_mhz)},
               {"memory_clock_mhz", or_null(device.memory_clock_mhz)},
               {"power_cap_watts", or_null(meter.power_cap)},
               {"tuning",
                {{"team_bounds", {teams.threads, teams.resident}},
                 {"scarce_scratch", teams.scratch_is_scarce}}},
               {"kokkos_configuration", kokkos_configuration()}});
  return json;
}

}  // namespace rankine
