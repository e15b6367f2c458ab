#include "hydro/boundary/host/noise.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace rankine {
namespace {

/// A shorter trace costs few cycles even at one for each row, and may well be a list of corners.
constexpr std::size_t fewest_noisy_rows = 2000;
/// Following a swing takes several cycles, so this many cost as much as a whole small run.
constexpr std::ptrdiff_t most_swings_followed = 100;

/// The heights of a component's swings, by rainflow counting. That finds a slow swing even if
/// faster ones ride on it, as they do in the noise of an instrument of limited bandwidth.
std::vector<double> swings_of(const std::vector<Point>& trace, int axis) {
  std::vector<double> swings;
  std::vector<double> turns;  // The peaks and troughs that are in no closed swing yet.
  const auto turn = [&](int back) { return turns.end()[-back]; };
  for (const Point& point : trace) {
    const double value = point[axis];
    if (turns.size() >= 2 && (turn(1) - turn(2)) * (value - turn(1)) >= 0) turns.pop_back();
    while (turns.size() >= 3) {
      const double height = std::abs(turn(1) - turn(2));
      if (height > std::abs(value - turn(1)) || height > std::abs(turn(2) - turn(3))) break;
      swings.push_back(height);
      turns.resize(turns.size() - 2);
    }
    turns.push_back(value);
  }
  // The stairs that an instrument of few bits makes of a slope are noise too.
  for (std::size_t i = 2; i < trace.size(); ++i) {
    const double stair = std::abs(trace[i][axis] - trace[i - 1][axis]);
    if (stair > 0 && trace[i - 1][axis] == trace[i - 2][axis]) swings.push_back(stair);
  }
  return swings;
}

}  // namespace

double noise_of(const std::vector<Point>& trace) {
  double noise = 0;
  for (int axis = 0; axis < 3 && trace.size() >= fewest_noisy_rows; ++axis) {
    std::vector<double> swings = swings_of(trace, axis);
    if (std::ssize(swings) <= most_swings_followed) continue;
    std::ranges::nth_element(swings, swings.begin() + most_swings_followed, std::greater());
    noise = std::max(noise, swings[most_swings_followed]);
  }
  return noise;
}

// Gauss's two points lie inside each piece, so a jump at a kink counts on its own side.
Point mean_between(const std::function<Point(double)>& value, double from, double to,
                   std::vector<double> kinks) {
  constexpr double gauss_point = 0.5 * std::numbers::inv_sqrt3;
  kinks.push_back(to);
  Point sum{0, 0, 0};
  double start = from;
  for (const double end : kinks) {
    const double length = end - start;
    sum = sum + 0.5 * length *
                    (value(start + (0.5 - gauss_point) * length) +
                     value(start + (0.5 + gauss_point) * length));
    start = end;
  }
  return (1 / (to - from)) * sum;
}

}  // namespace rankine
