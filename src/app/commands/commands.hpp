// The commands. Each is collective, and starts Kokkos only if and when it needs it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/exit_code.hpp"
#include "comm/communicator.hpp"

namespace rankine {

struct Options {
  std::string input;  ///< A deck, or the folder of a run.
  std::vector<std::string> overrides;
  std::optional<std::filesystem::path> output;
  bool overwrite = false;
  bool profile = false;
  bool managed = false;
  std::optional<Index> max_size;
  // The rest are the benchmark's.
  std::optional<GlobalId> cells_per_rank, cells;
  std::optional<std::string> only_case;
  std::optional<int> repeats;
  std::optional<double> seconds;
};

ExitCode run_command(const Communicator& comm, const Options& options);
ExitCode restart_command(const Communicator& comm, const Options& options);
ExitCode check_command(const Communicator& comm, const Options& options);
ExitCode bench_command(const Communicator& world, const Options& options);
ExitCode selftest_command(const Communicator& comm, const Options& options);
ExitCode info_command(const Communicator& comm, const Options& options);

}  // namespace rankine
