#pragma once

#include "comm/communicator.hpp"
#include "hydro/physics/scheme.hpp"

namespace rankine {

/// One step in time. A cycle takes it, and in the course of it finds the limit on the next one.
class TimeStep {
 public:
  /// `request` is a number that this rank wants the others to learn, such as a request to stop.
  TimeStep(const Communicator& comm, double start, Real dt, int request)
      : comm_(comm), start_(start), dt_(dt), request_(request) {}

  double start() const { return start_; }
  Real dt() const { return dt_; }

  /// Takes the largest step rate of this rank's cells, and finds that of all ranks. This is the one
  /// global communication that every cycle needs.
  void limit_next_step(Real largest_rate);

  // The rest is known after `limit_next_step`.

  /// Whether a cell on any rank has inverted or holds a NaN. The step must then not be finished.
  bool has_broken_down() const;
  /// Whether a cell on any rank is about to tangle. The cells' limit is then not known.
  bool is_tangling() const { return largest_rate_ == Scheme::tangling_rate; }
  /// The longest next step that the cells allow.
  double next_limit() const { return is_tangling() ? dt_ / 2 : 1 / largest_rate_; }
  /// The largest request of any rank.
  int request() const { return request_; }

 private:
  const Communicator& comm_;
  double start_;
  Real dt_;
  int request_;
  double largest_rate_ = 0;
};

}  // namespace rankine
