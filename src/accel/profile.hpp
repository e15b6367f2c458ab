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
};

class Profile {
 public:
  /// Starts timing the stages, which costs two barriers for each stage.
  void enable(bool enabled = true) { enabled_ = enabled; }
  bool enabled() const { return enabled_; }

  void record(const char* name, double seconds, double bytes, double flops);

  /// The totals of each stage, in the order in which the stages were first called.
  const std::vector<StageTotals>& stages() const { return stages_; }

 private:
  bool enabled_ = false;
  std::vector<StageTotals> stages_;
};

/// Marks its scope as a Kokkos Tools region, and times it if the queue's profile is enabled.
/// `bytes` is the amount of data that the stage must move to and from memory, and `flops` is its
/// number of floating-point operations, where that is worth counting. Stages do not nest.
class Stage {
 public:
  Stage(const Queue& queue, const char* name, double bytes = 0, double flops = 0);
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
  Stopwatch watch_;
};

}  // namespace rankine
