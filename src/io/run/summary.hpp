#pragma once

#include <cstdint>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "accel/system/phases.hpp"
#include "hydro/observe/diagnosis/diagnosis.hpp"
#include "io/deck/deck.hpp"

namespace rankine {

using Json = nlohmann::ordered_json;

/// The profile of one stage of the cycle, combined over all ranks.
struct KernelTimes {
  std::string name;
  GlobalId calls = 0;  ///< The maximum over the ranks.
  double seconds = 0;  ///< The time of the slowest rank.
  double mean_seconds = 0;
  double least_seconds = 0;
  double bytes = 0;       ///< The sum over the ranks.
  double flops = 0;       ///< The sum over the ranks.
  GlobalId messages = 0;  ///< Those that all ranks sent to their neighbours.
};

/// What `--profile` finds.
struct LoopProfile {
  double loop_seconds = 0;
  std::vector<KernelTimes> kernels;
  std::vector<double> cycle_seconds;  ///< On the slowest rank.
  double triad_bytes_per_second = 0;  ///< The sum over the ranks, measured concurrently.
  double peak_flops_per_second = 0;   ///< The sum over the ranks, measured concurrently.
};

struct EnergyUsed {
  double joules;
  double zone_cycles_per_joule;
  std::string source;
};

/// The results of a run, which go to summary.json and to the end of the log.
struct Summary {
  std::string status;  ///< "finished", "max_cycles", "stopped" or "breakdown".
  std::optional<Breakdown> breakdown;
  GlobalId cells = 0;
  GlobalId nodes = 0;
  int dimension = 3;
  int ranks = 1;
  int threads = 1;
  bool gpu_aware_mpi = false;
  bool emulated = false;

  GlobalId cycles = 0;
  GlobalId remaps = 0;
  GlobalId tangled_cells = 0;
  Kernels kernels_used = Kernels::fused;
  double time = 0;
  Totals totals;
  double volume = 0;
  double energy_drift = 0;
  std::uint64_t state_hash = 0;

  double wall_seconds = 0;  ///< The next three add up to this.
  double setup_seconds = 0;
  double loop_seconds = 0;
  double output_seconds = 0;
  std::vector<PhaseTime> phases;  ///< The same time in more detail, as the first rank spent it.
  double zone_cycles_per_second = 0;
  double peak_host_bytes = 0;
  double peak_device_bytes = 0;
  std::optional<EnergyUsed> energy_used;
  std::optional<LoopProfile> profile;

  Errors errors;
  std::vector<std::string> exceeded;  ///< The names of the errors that are above their limits.
  std::optional<Frame> frame;         ///< The frame in which exact.csv measures distance.
  Json platform;

  /// The deck's error limits are checked only if the run reached its end time.
  bool reached_end_time() const { return status == "finished"; }
};

inline constexpr const char* precision_name = sizeof(Real) == sizeof(double) ? "double" : "single";

// These parts of summary.json are in the benchmark's record too.
Json json_of(const Execution& execution, Kernels kernels_used, bool gpu_aware_mpi);
Json json_of(const LoopProfile& profile);
Json json_of(const std::optional<EnergyUsed>& energy);

void write_summary(const std::filesystem::path& path, const Deck& deck, const Summary& summary);

}  // namespace rankine
