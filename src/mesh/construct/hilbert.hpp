#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace rankine {

/// The distance along a Hilbert curve through a lattice of 2^21 points a side. Points that follow
/// each other on the curve are neighbours, so any segment of it is compact.
class HilbertCurve {
 public:
  static constexpr int levels = 21;

  explicit HilbertCurve(int dimension);

  std::uint64_t distance(const std::array<std::uint32_t, 3>& point) const {
    std::uint64_t distance = 0;
    Step step{0, 0};
    for (int level = levels - levels_at_once; level >= 0; level -= levels_at_once) {
      const auto digit = [&](int axis) { return (point[axis] >> level & 7) << 3 * axis; };
      step = steps_[step.orientation][digit(0) | digit(1) | digit(2)];
      distance = distance << dimension_ * levels_at_once | step.visit;
    }
    return distance;
  }

 private:
  /// One look-up divides a cube into 8 × 8 × 8 subcubes.
  static constexpr int levels_at_once = 3;

  struct Step {
    std::uint16_t visit;        ///< How many of the subcubes the curve visits before this one.
    std::uint16_t orientation;  ///< The orientation of the curve within this subcube.
  };

  int dimension_;
  std::vector<std::array<Step, 512>> steps_;  ///< Indexed by orientation, then by subcube.
};

}  // namespace rankine
