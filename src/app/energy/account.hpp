#pragma once

#include "accel/profile.hpp"
#include "app/energy/meters.hpp"
#include "io/run/summary.hpp"

namespace rankine::energy {

/// The meters move about this often, in seconds.
inline constexpr double meter_period = 0.1;
/// In a stretch of this many seconds, a meter's lag is at most 5%.
inline constexpr double shortest_stretch = 20 * meter_period;

/// Adds up the joules of the stretches of time in which a loop runs.
class Account {
 public:
  /// Of the ranks that share a counter, the lowest reads it. Collective.
  Account(const Communicator& comm, Meter meter);

  const Meter& meter() const { return meter_; }

  /// Starts a stretch, or goes on with it. Call this in every cycle, since some counters wrap, and
  /// a power must be sampled.
  void run();
  /// Ends the stretch. The queues must be idle.
  void pause();
  /// The same, for stretches that are too short for the meter's lag. It waits until the meter has
  /// caught up, and takes off what an equal wait uses after that.
  void pause_and_settle();

  /// It is empty if a node has no meter, or the stretches were too short for it. Collective.
  std::optional<EnergyUsed> total(double zone_cycles) const;

 private:
  /// Returns the joules since the last reading.
  double read();

  Communicator comm_;
  Meter meter_;
  std::vector<double> readings_;
  Stopwatch since_reading_;
  std::optional<Stopwatch> stretch_;
  double joules_ = 0;
  double seconds_ = 0;
  int unsettled_stretches_ = 0;
};

}  // namespace rankine::energy
