#pragma once

#include <functional>

#include "accel/real3.hpp"
#include "hydro/eos.hpp"

namespace rankine {

/// The flow at one point of a one-dimensional solution.
struct Flow {
  double density;
  double pressure;
  double velocity;
};

/// The flow at a distance and a time.
using FlowProfile = std::function<Flow(double distance, double time)>;

/// A uniform state of one material.
struct Medium {
  Eos eos;
  Flow flow;
};

/// Maps a one-dimensional profile into space, with planar (dimension 1), cylindrical (2) or
/// spherical (3) symmetry.
struct Frame {
  int dimension = 1;
  Point centre{0, 0, 0};
  Point axis{1, 0, 0};    ///< A unit vector.
  bool mirrored = false;  ///< In one dimension: the profile runs both ways from the centre.

  /// The component of `point - centre` along which the profile varies.
  Point offset(const Point& point) const {
    const Point whole = point - centre;
    if (dimension == 3) return whole;
    const Point along = dot(whole, axis) * axis;
    return dimension == 1 ? along : whole - along;
  }

  double distance(const Point& point) const {
    return dimension == 1 && !mirrored ? dot(point - centre, axis) : norm(offset(point));
  }

  Point direction(const Point& point) const {
    if (dimension == 1 && !mirrored) return axis;
    return distance(point) > 0 ? normalized(offset(point)) : Point{0, 0, 0};
  }
};

struct ExactState {
  double density;
  double pressure;
  Point velocity;
};

struct Solution {
  std::function<ExactState(const Point&, double time)> at;
  Frame frame;
  FlowProfile profile;  ///< Empty if the flow is not one-dimensional.
};

inline Solution in_frame(const Frame& frame, const FlowProfile& profile) {
  const auto at = [=](const Point& point, double time) {
    const Flow flow = profile(frame.distance(point), time);
    const Point velocity =
        flow.velocity == 0 ? Point{0, 0, 0} : flow.velocity * frame.direction(point);
    return ExactState{flow.density, flow.pressure, velocity};
  };
  return {at, frame, profile};
}

/// The root of a function that is negative at `low` and positive at `high`.
template <class Function>
double bisect(double low, double high, const Function& function) {
  for (double middle = low + (high - low) / 2; low < middle && middle < high;
       middle = low + (high - low) / 2) {
    (function(middle) < 0 ? low : high) = middle;
  }
  return high;
}

}  // namespace rankine
