// A value at each of a cell's N corners is also a trilinear function with N coefficients, its
// modes. Bit a of a mode's index says whether it varies along the cell's axis a: mode 0 is the
// sum; 1, 2 and 4 are linear; the rest are the hourglass modes. The cell's physics takes about
// half the arithmetic in modes that it would at the corners.
#pragma once

#include <array>
#include <cstddef>

#include "accel/real3.hpp"
#include "mesh/corners.hpp"

namespace rankine {

/// The dimension of a cell with N corners.
template <std::size_t N>
inline constexpr int dimension_with = N == 8 ? 3 : 2;

template <class T, std::size_t N>
using CornerVectors = std::array<Vector3<T>, N>;

/// The cycle keeps three components in every geometry, and the remap only D.
template <class T, std::size_t N, int D = 3>
struct Modes {
  std::array<Vector<T, D>, N> values;

  RANKINE_FUNCTION Vector<T, D>& operator[](std::size_t m) { return values[m]; }
  RANKINE_FUNCTION const Vector<T, D>& operator[](std::size_t m) const { return values[m]; }
};

RANKINE_FUNCTION constexpr bool is_hourglass_mode(std::size_t m) { return (m & (m - 1)) != 0; }

/// Turns the corners' values, in the order of their axes, into modes. Mode m is the sum over the
/// corners of ± the value, minus on the low side of each axis in m.
template <class T, std::size_t N, int D>
RANKINE_FUNCTION void transform_to_modes(Modes<T, N, D>& modes) {
  RANKINE_UNROLL
  for (std::size_t axis = 0; axis < 3; ++axis) {
    RANKINE_UNROLL
    for (std::size_t low = 0; low < N; ++low) {
      const std::size_t high = low | 1U << axis;
      if (high == low || high >= N) continue;
      const Vector<T, D> sum = modes[high] + modes[low];
      modes[high] = modes[high] - modes[low];
      modes[low] = sum;
    }
  }
}

template <class T, std::size_t N, int D>
RANKINE_FUNCTION Modes<T, N, D> to_modes(const std::array<Vector<T, D>, N>& corners) {
  Modes<T, N, D> modes;
  RANKINE_UNROLL
  for (std::size_t k = 0; k < N; ++k) modes[by_axes(k)] = corners[k];
  transform_to_modes(modes);
  return modes;
}

/// The transpose of `to_modes`: it takes forces on the modes to forces on the corners.
template <class T, std::size_t N>
RANKINE_FUNCTION CornerVectors<T, N> to_corners(Modes<T, N> modes) {
  RANKINE_UNROLL
  for (std::size_t axis = 0; axis < 3; ++axis) {
    RANKINE_UNROLL
    for (std::size_t low = 0; low < N; ++low) {
      const std::size_t high = low | 1U << axis;
      if (high == low || high >= N) continue;
      const Vector3<T> difference = modes[low] - modes[high];
      modes[high] = modes[low] + modes[high];
      modes[low] = difference;
    }
  }
  CornerVectors<T, N> corners;
  RANKINE_UNROLL
  for (std::size_t k = 0; k < N; ++k) corners[k] = modes[by_axes(k)];
  return corners;
}

}  // namespace rankine
