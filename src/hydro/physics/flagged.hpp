#pragma once

#include "accel/scalar.hpp"

namespace rankine {

/// A positive number and a flag, which is stored as its sign where another array would cost time.
template <class T>
struct Flagged {
  T stored;

  template <class Mask>
  RANKINE_FUNCTION static Flagged of(const T& value, const Mask& flag) {
    return {select(flag, -value, value)};
  }
  RANKINE_FUNCTION auto flag() const { return stored < T(0); }
  RANKINE_FUNCTION T value() const { return select(flag(), -stored, stored); }
};

}  // namespace rankine
