#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/energy/account.hpp"
#include "app/exit_code.hpp"
#include "app/loop_clock.hpp"
#include "app/recorder.hpp"
#include "io/run/summary.hpp"

namespace rankine {

/// Returns the communicator with GPU-aware MPI turned on or off, according to the deck and to what
/// the MPI library supports.
Communicator configure_exchange(Communicator comm, const Execution& execution);

/// Runs a problem from its initial or restored state, and writes its summary. All methods are
/// collective.
class Simulation {
 public:
  Simulation(const Deck& deck, const Mesh& mesh, HostState state,
             const std::optional<CheckpointHeader>& resumed, bool profile);

  /// `notes` say where the mesh came from. A breakdown or a failed verification is thrown.
  ExitCode run(const RunFolder& folder, const std::vector<std::string>& notes);

 private:
  bool at_limit() const;
  /// Returns false if the run was asked to stop early.
  bool advance(Recorder& recorder);
  /// Prints the cell that limits the time step once the step has fallen to 1/100 of its largest
  /// value, and again after each further fall by a factor of 10.
  void report_fallen_step();
  Summary conclude(const Recorder& recorder, const RunFolder& folder, bool stopped);
  /// Writes the last state and the summary, and throws.
  [[noreturn]] void record_breakdown(Recorder& recorder, const RunFolder& folder,
                                     const Breakdown& breakdown);
  Summary summarize(const Recorder& recorder, const std::string& status);
  void assess_resources(Summary& summary) const;

  Deck deck_;
  const Mesh& mesh_;
  std::optional<OutputRecord> output_record_;
  Queue queue_;
  Solver solver_;
  LoopClock clock_;
  energy::Account energy_;
  GlobalId first_cycle_;
  double setup_seconds_;
  double longest_step_ = 0;
  double reported_step_ = HUGE_VAL;
};

}  // namespace rankine
