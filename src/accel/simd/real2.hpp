#pragma once

#include "accel/portability.hpp"

namespace rankine {

/// Two numbers that one instruction loads or stores.
struct alignas(2 * sizeof(Real)) Real2 {
  Real first;
  Real second;
};

}  // namespace rankine
