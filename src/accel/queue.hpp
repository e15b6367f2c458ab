#pragma once

#include <cstddef>
#include <memory>

#include "accel/runner.hpp"

namespace rankine {

class Profile;

/// Runs kernels and copies in the order given. On a device it runs asynchronously to the host and
/// to other queues, until a barrier. Copies of a Queue are the same queue.
class Queue {
 public:
  struct Stream;

  explicit Queue(Runner runner = Runner());

  Backend backend() const { return runner_.backend(); }
  const Runner& runner() const { return runner_; }
  bool on_device() const { return backend() == Backend::device; }

  /// Waits for everything in this queue.
  void barrier() const;

  /// Makes all later work on this queue wait for the work that is now queued on `other`. Between
  /// two device queues, the host does not wait.
  void follow(const Queue& other) const;

  /// Device memory for the temporaries of one primitive. It only grows, so repeated calls
  /// allocate nothing. The next call may move or overwrite it.
  void* scratch(std::size_t bytes) const;

  /// Pinned memory through which large arrays go to a device. It has `staging_bytes`.
  void* staging() const;
  static constexpr std::size_t staging_bytes = std::size_t{32} << 20;

  /// The timings of this queue's stages.
  Profile& profile() const;

  const Stream& stream() const;

 private:
  struct Shared;
  Runner runner_;
  std::shared_ptr<Shared> shared_;
};

}  // namespace rankine
