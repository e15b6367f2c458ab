// What a step needs to pass over the noise of a measured trace, and yet deliver its impulse.
#pragma once

#include <functional>
#include <vector>

#include "accel/real3.hpp"

namespace rankine {

/// The height of the swings that a trace makes too often for the steps to follow each one. It is 0
/// for a smooth trace, and for one of few rows.
double noise_of(const std::vector<Point>& trace);

/// The mean of a value between two times, given its kinks between them in ascending order. It is
/// exact for a table, and for its square or cube.
Point mean_between(const std::function<Point(double)>& value, double from, double to,
                   std::vector<double> kinks);

}  // namespace rankine
