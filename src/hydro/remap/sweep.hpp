// As the nodes move from x to y, each side of a cell sweeps a volume out of the cell or into it.
#pragma once

#include "hydro/physics/volume.hpp"

namespace rankine::remap {

/// A cell as it moves from x to y.
template <Geometry G, class T>
class SweepingCell {
  static constexpr int D = dimension_of<G>;
  static constexpr std::size_t N = corners_in<G>;

 public:
  /// `path_of(axes)` returns x and y at a corner.
  template <class PathOf>
  RANKINE_FUNCTION explicit SweepingCell(const PathOf& path_of) {
    RANKINE_UNROLL
    for (unsigned axes = 0; axes < N; ++axes) {
      const auto path = path_of(axes);
      start_[axes] = path[0];
      half_back_[axes] = T(0.5) * (path[0] - path[1]);
    }
    transform_to_modes(start_);
    transform_to_modes(half_back_);
  }

  RANKINE_FUNCTION T volume() const { return volume_of<G>(start_); }
  RANKINE_FUNCTION Vector<T, D> centre() const { return T(1.0 / N) * start_[0]; }
  /// From the centre of the low side along an axis to that of the high one.
  RANKINE_FUNCTION Vector<T, D> across(int axis) const { return T(2.0 / N) * start_[1 << axis]; }
  /// From the cell's centre to that of its mirror image in a side.
  RANKINE_FUNCTION Vector<T, D> to_mirror_image(int side) const {
    return T(side % 2 == 1 ? 1 : -1) * across(side / 2);
  }

  /// The volume that a side sweeps out of the cell. That region is a cell itself, which has the
  /// side at x as one of its sides, and the side at y as the opposite one.
  RANKINE_FUNCTION T swept_volume(int side) const {
    const std::size_t bit = 1 << side / 2;
    Modes<T, N, D> region;
    RANKINE_UNROLL
    for (std::size_t m = 0; m < N; ++m) {
      if ((m & bit) != 0) continue;
      const auto middle = [&](std::size_t mode) { return start_[mode] - half_back_[mode]; };
      region[m] = side % 2 == 1 ? middle(m) + middle(m | bit) : middle(m) - middle(m | bit);
      region[m | bit] =
          side % 2 == 1 ? half_back_[m | bit] + half_back_[m] : half_back_[m | bit] - half_back_[m];
    }
    return volume_of<G>(region);
  }

  /// From the cell's centre to the centre of that region.
  RANKINE_FUNCTION Vector<T, D> swept_offset(int side) const {
    const std::size_t bit = 1 << side / 2;
    return madd(T((side % 2 == 1 ? 1.0 : -1.0) / N), start_[bit] - half_back_[bit],
                T(-1.0 / N) * half_back_[0]);
  }

 private:
  Modes<T, N, D> start_;      ///< Those of x.
  Modes<T, N, D> half_back_;  ///< Those of (x − y)/2.
};

}  // namespace rankine::remap
