// Limited linear reconstruction, for the cells' densities and the nodes' velocities.
#pragma once

#include <array>

#include "accel/real3x3.hpp"

namespace rankine::remap {

/// Fits gradients of `Count` quantities to their differences from some neighbours, by least squares
/// with the weights 1/distance², and limits them so that they make no new extremum. Call the
/// methods in the order in which they stand.
template <class T, int D, int Count>
class Slopes {
 public:
  using Offset = Vector<T, D>;
  using Values = std::array<T, Count>;

  RANKINE_FUNCTION Slopes() {
    RANKINE_UNROLL
    for (int i = 0; i < D; ++i) moments_[i] = Offset::zero();
    RANKINE_UNROLL
    for (int i = 0; i < Count; ++i) {
      gradients_[i] = Offset::zero();
      lowest_[i] = highest_[i] = least_change_[i] = most_change_[i] = T(0);
    }
  }

  /// A neighbour with no offset and no differences changes nothing.
  template <class Differences>
  RANKINE_FUNCTION void add_neighbour(const Offset& offset, const Differences& differences) {
    const T squared = dot(offset, offset);
    const Offset weighted = offset * (T(1) / select(squared > T(0), squared, T(1)));
    RANKINE_UNROLL
    for (int i = 0; i < D; ++i) moments_[i] = madd(weighted[i], offset, moments_[i]);
    RANKINE_UNROLL
    for (int i = 0; i < Count; ++i) {
      gradients_[i] = madd(differences[i], weighted, gradients_[i]);
      lowest_[i] = lesser(differences[i], lowest_[i]);
      highest_[i] = greater(differences[i], highest_[i]);
    }
  }

  /// If the neighbours lie in a plane, the slopes are zero.
  RANKINE_FUNCTION void fit() {
    std::array<Offset, D> adjugate;
    if constexpr (D == 2) {
      adjugate = {Offset{moments_[1].y, -moments_[0].y, {}},
                  Offset{-moments_[0].y, moments_[0].x, {}}};
    } else {
      const Matrix3<T> a = from_upper_triangle(
          cofactors(from_upper_triangle(Matrix3<T>{moments_[0], moments_[1], moments_[2]})));
      adjugate = {a.x, a.y, a.z};
    }
    const T determinant = dot(moments_[0], adjugate[0]);
    const T scale = select(determinant > T(1e-6), T(1) / greater(determinant, T(1e-6)), T(0));
    RANKINE_UNROLL
    for (int i = 0; i < Count; ++i)
      gradients_[i] =
          Offset::of([&](int axis) { return scale * dot(adjugate[axis], gradients_[i]); });
  }

  /// Notes an offset at which the values must be within the range of the neighbours.
  RANKINE_FUNCTION void reach(const Offset& offset) {
    RANKINE_UNROLL
    for (int i = 0; i < Count; ++i) {
      const T change = dot(gradients_[i], offset);
      least_change_[i] = lesser(change, least_change_[i]);
      most_change_[i] = greater(change, most_change_[i]);
    }
  }

  /// Lets a quantity fall by no more than this, however low its neighbours are.
  RANKINE_FUNCTION void bound_fall(int i, const T& most) {
    lowest_[i] = greater(lowest_[i], -most);
  }

  RANKINE_FUNCTION void limit() {
    RANKINE_UNROLL
    for (int i = 0; i < Count; ++i)
      gradients_[i] = gradients_[i] * lesser(share_of(highest_[i], most_change_[i]),
                                             share_of(-lowest_[i], -least_change_[i]));
  }

  RANKINE_FUNCTION const Offset& operator[](int i) const { return gradients_[i]; }

 private:
  /// min(1, allowed/wanted). A GPU is slow to divide zero, or by zero.
  RANKINE_FUNCTION static T share_of(const T& allowed, const T& wanted) {
    const auto divides = allowed < wanted && allowed > T(0);
    if (!any(divides)) return select(allowed < wanted, T(0), T(1));
    return select(allowed < wanted, allowed / select(divides, wanted, T(1)), T(1));
  }

  std::array<Offset, D> moments_;
  std::array<Offset, Count> gradients_;
  Values lowest_, highest_, least_change_, most_change_;
};

}  // namespace rankine::remap
