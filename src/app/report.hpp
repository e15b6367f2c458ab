// The console output of a run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "accel/profile.hpp"
#include "io/run/summary.hpp"

namespace rankine {

/// Prints the lines that open a run's log. Collective.
void print_opening(const Deck& deck, const Mesh& mesh, Kernels kernels, const Runner& runner,
                   const std::vector<std::string>& notes, const std::filesystem::path& folder);

/// Prints each table's rows and range, by which a user sees that its file was read as meant.
void print_tables(const Communicator& comm, const Tables& tables);

void print_profile(const Communicator& comm, const LoopProfile& profile);
std::string describe(const EnergyUsed& energy);

void print_closing(const Communicator& comm, const Deck& deck, const Summary& summary,
                   const std::filesystem::path& folder);

/// From now on, a set-up that takes more than a few seconds says which phase it has reached.
void report_long_setup(const Communicator& comm);

/// Prints the progress of the run and an estimate of the time left. The interval between lines
/// grows as the run goes on.
class ProgressLine {
 public:
  ProgressLine(Communicator comm, const Schedule& plan, GlobalId cycle, double time)
      : comm_(std::move(comm)), plan_(plan), cycle_(cycle), time_(time) {}

  void update(GlobalId cycle, double time, double dt, bool last);

 private:
  Communicator comm_;
  Schedule plan_;
  Stopwatch watch_;
  // The cycle, simulation time and wall time at which the previous line was printed.
  GlobalId cycle_;
  double time_;
  double seconds_ = 0;
};

}  // namespace rankine
