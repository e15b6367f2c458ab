// As the nodes move from x to y, each side of a cell sweeps a volume out of the cell or into it.
#pragma once

#include <numbers>

#include "hydro/physics/cell_geometry.hpp"

namespace rankine::remap {

/// The coefficients of a cell's trilinear map from [−1, 1]ᴰ, numbered as modes are.
template <class T, int D>
using Shape = std::array<Vector<T, D>, 1 << D>;

/// Takes the values at the corners, in lexicographic order.
template <class T, int D>
RANKINE_FUNCTION Shape<T, D> shape_of(Shape<T, D> values, double factor = 1) {
  RANKINE_UNROLL
  for (int axis = 0; axis < D; ++axis) {
    RANKINE_UNROLL
    for (int low = 0; low < 1 << D; ++low) {
      const int high = low | 1 << axis;
      if (high == low) continue;
      const Vector<T, D> sum = values[high] + values[low];
      values[high] = values[high] - values[low];
      values[low] = sum;
    }
  }
  RANKINE_UNROLL
  for (int m = 0; m < 1 << D; ++m) values[m] = values[m] * T(factor / (1 << D));
  return values;
}

template <Geometry G, class T>
RANKINE_FUNCTION T volume_of(const Shape<T, dimension_of<G>>& x) {
  if constexpr (G == Geometry::spatial) {
    const auto triple = [&](int a, int b, int c) {
      return dot(x[a].in_space(), cross(x[b].in_space(), x[c].in_space()));
    };
    return madd(T(8.0 / 3), triple(1, 3, 5) + triple(3, 2, 6) + triple(5, 6, 4),
                T(8) * triple(1, 2, 4));
  } else {
    const auto area = [&](int a, int b) { return madd(x[a][0], x[b][1], -(x[a][1] * x[b][0])); };
    if constexpr (G == Geometry::planar) return T(4) * area(1, 2);
    return T(8 * std::numbers::pi) *
           madd(T(1.0 / 3), madd(x[1][0], area(1, 3), x[2][0] * area(3, 2)), x[0][0] * area(1, 2));
  }
}

/// A cell as it moves from x to y.
template <Geometry G, class T>
struct SweepingCell {
  static constexpr int D = dimension_of<G>;
  Shape<T, D> start;      ///< That of x.
  Shape<T, D> half_back;  ///< That of (x − y)/2.

  /// `path_of(axes)` returns x and y at a corner.
  template <class PathOf>
  RANKINE_FUNCTION explicit SweepingCell(const PathOf& path_of) {
    RANKINE_UNROLL
    for (unsigned axes = 0; axes < 1 << D; ++axes) {
      const auto path = path_of(axes);
      start[axes] = path[0];
      half_back[axes] = path[0] - path[1];
    }
    start = shape_of<T, D>(start);
    half_back = shape_of<T, D>(half_back, 0.5);
  }

  RANKINE_FUNCTION const Vector<T, D>& centre() const { return start[0]; }
  RANKINE_FUNCTION T volume() const { return volume_of<G, T>(start); }

  /// The volume that a side sweeps out of the cell. That region is a cell itself, which has the
  /// side at x as one of its sides, and the side at y as the opposite one.
  RANKINE_FUNCTION T swept_volume(int side) const {
    const int bit = 1 << side / 2;
    Shape<T, D> region;
    RANKINE_UNROLL
    for (int m = 0; m < 1 << D; ++m) {
      if ((m & bit) != 0) continue;
      const auto middle = [&](int mode) { return start[mode] - half_back[mode]; };
      region[m] = side % 2 == 1 ? middle(m) + middle(m | bit) : middle(m) - middle(m | bit);
      region[m | bit] =
          side % 2 == 1 ? half_back[m | bit] + half_back[m] : half_back[m | bit] - half_back[m];
    }
    return volume_of<G, T>(region);
  }

  /// From the cell's centre to the centre of that region.
  RANKINE_FUNCTION Vector<T, D> swept_offset(int side) const {
    const int bit = 1 << side / 2;
    return (start[bit] - half_back[bit]) * T(side % 2 == 1 ? 1 : -1) - half_back[0];
  }

  /// From the cell's centre to that of its mirror image in a side.
  RANKINE_FUNCTION Vector<T, D> to_mirror_image(int side) const {
    return start[1 << side / 2] * T(side % 2 == 1 ? 2 : -2);
  }
};

}  // namespace rankine::remap
