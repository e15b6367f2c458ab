#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "accel/queue.hpp"

namespace rankine {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

struct StageTotals {
  std::string name;
  std::int64_t calls = 0;
  double seconds = 0;
  double bytes = 0;
  double flops = 0;
  std::int64_t messages = 0;
};

class Profile {
 public:
  ~Profile();

  /// Starts timing the stages, which costs two barriers for each stage.
  void enable(bool enabled = true);
  bool enabled() const { return enabled_; }

  /// Adds to the totals of the stage with that name.
  void record(const StageTotals& more);
  /// The time that all stages have had so far.
  double seconds() const { return seconds_; }

  /// The totals of each stage, in the order in which the stages were first called.
  const std::vector<StageTotals>& stages() const { return stages_; }

 private:
  bool enabled_ = false;
  double seconds_ = 0;
  std::vector<StageTotals> stages_;
};

/// Marks its scope as a region for Kokkos Tools.
class Region {
 public:
  explicit Region(const std::string& name);
  ~Region();
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
};

/// Counts its scope as a wait for other ranks in the profile that is enabled, and not as the work
/// of the stage that it is in. Of nested waits, the outermost counts.
class Wait {
 public:
  explicit Wait(const char* name);
  ~Wait();
  Wait(const Wait&) = delete;
  Wait& operator=(const Wait&) = delete;

 private:
  const char* name_;
  Profile* profile_;
  Stopwatch watch_;
};

/// A Region that is timed if the queue's profile is enabled.
/// `bytes` is the amount of data that the stage must move to and from memory, and `flops` is its
/// number of floating-point operations, where that is worth counting. The time of a stage within it
/// counts towards that one alone.
class Stage {
 public:
  Stage(const Queue& queue, const char* name, double bytes = 0, double flops = 0, int messages = 0);
  ~Stage();
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  const Queue& queue() const { return queue_; }
  const char* name() const { return name_; }

 private:
  const Queue& queue_;
  const char* name_;
  double bytes_;
  double flops_;
  int messages_;
  double recorded_before_;
  Stopwatch watch_;
};

}  // namespace rankine
