#pragma once

#include "accel/queue.hpp"

namespace rankine {

/// Bytes per second of a = b + s c, the best of several passes over arrays larger than the caches.
double measure_triad(const Queue& queue);

}  // namespace rankine
