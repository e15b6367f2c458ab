#pragma once

#include "accel/profile.hpp"
#include "accel/system/phases.hpp"
#include "io/run/summary.hpp"

namespace rankine {

/// Times a loop cycle by cycle, so that the output between them does not count.
class LoopClock {
 public:
  /// An emulated device is never profiled: measuring its ceilings would take an hour, and would
  /// mean nothing.
  LoopClock(const Queue& queue, bool profiling)
      : queue_(queue), profiling_(profiling && !queue.runner().info().emulated) {}

  /// While it lives, the time counts as one cycle's, and stages are profiled if that is wanted.
  class Cycle {
   public:
    explicit Cycle(LoopClock& clock);
    ~Cycle();
    Cycle(const Cycle&) = delete;
    Cycle& operator=(const Cycle&) = delete;

   private:
    LoopClock& clock_;
    Phase phase_{"loop"};
    Stopwatch watch_;
  };

  // These are collective.
  double seconds(const Communicator& comm) const { return comm.max(seconds_); }
  /// It also measures the machine's ceilings. It is empty unless the loop was profiled.
  std::optional<LoopProfile> profile(const Communicator& comm) const;

 private:
  Queue queue_;
  bool profiling_;
  double seconds_ = 0;
  std::vector<double> cycle_seconds_;
};

}  // namespace rankine
