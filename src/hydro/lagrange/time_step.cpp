#include "hydro/lagrange/time_step.hpp"

#include <array>
#include <cmath>

#include "accel/profile.hpp"

namespace rankine {

void TimeStep::limit_next_step(Real largest_rate) {
  const Wait wait("wait::time_step");
  // A rank that has no cells brings a rate of minus infinity.
  std::array<double, 2> largest{std::max<double>(largest_rate, 0), static_cast<double>(request_)};
  comm_.max_each(largest.data(), largest.size());
  largest_rate_ = largest[0];
  request_ = static_cast<int>(largest[1]);
}

bool TimeStep::has_broken_down() const { return !std::isfinite(largest_rate_); }

}  // namespace rankine
