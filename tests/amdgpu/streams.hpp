// The order in which the GPU's work is done.
#pragma once

#include <deque>
#include <functional>
#include <map>

#include "amdgpu/numbers.hpp"

namespace amdgpu {

/// Holds each stream's work until the host waits for it, and then does only the work that the wait
/// demands. A missing wait therefore gives a stale value on every run.
///
/// All streams are blocking, as those of hipStreamCreate are: their work follows the earlier work
/// of the null stream, whose work follows the earlier work of them all.
class Streams {
 public:
  using Id = U64;
  static constexpr Id null = 0;

  /// A set of work, such as an event records: the ticket of its last task on each stream.
  using Mark = std::map<Id, U64>;

  Id create() { return ++last_stream_; }

  void submit(Id stream, std::function<void()> action);

  /// All work that is now in the stream, and all that it must follow. For the null stream, that is
  /// all of the device's work.
  Mark mark(Id stream) const;

  /// Makes the stream's later work follow the marked work.
  void follow(Id stream, const Mark& earlier);

  /// Does the marked work. Where the order is free, the latest task goes first, since the order of
  /// submission is the one that hides a missing wait.
  void finish(const Mark& work);

 private:
  struct Task {
    U64 ticket;  ///< Tasks are numbered in the order of their submission.
    Mark after;
    std::function<void()> action;
  };

  bool is_done(Id stream, U64 ticket) const;
  bool is_done(const Mark& work) const;

  std::map<Id, std::deque<Task>> waiting_;  ///< Only the streams that have tasks are here.
  std::map<Id, Mark> before_next_;          ///< What each stream's next task must follow.
  Id last_stream_ = null;
  U64 last_ticket_ = 0;
};

}  // namespace amdgpu
