// Arithmetic on one number. lanes.hpp gives the same names to a vector of numbers, so code that
// keeps to these is generic in the number type and rounds alike in both.
#pragma once

#include <cmath>
#include <concepts>
#include <type_traits>

#include "accel/portability.hpp"

namespace rankine {

template <class T>
concept Scalar = std::is_arithmetic_v<T>;

/// a b + c, rounded once. The compiler's own contraction is off, so these are the only ones.
template <std::floating_point T>
RANKINE_FUNCTION T madd(T a, T b, T c) {
#if __has_builtin(__builtin_assoc_barrier) && !defined(__CUDACC__)
  // GCC would turn -fma(a, b, c) into fma(-a, b, -c), whose zero has the other sign.
  return __builtin_assoc_barrier(std::fma(a, b, c));
#else
  return std::fma(a, b, c);
#endif
}

template <std::floating_point T>
RANKINE_FUNCTION T root(T a) {
#ifdef __CUDA_ARCH__
  // Zero, which every cold cell at rest has, would take a slow subroutine.
  const T result = std::sqrt(a == 0 ? T(1) : a);
  return a == 0 ? a : result;
#else
  return std::sqrt(a);
#endif
}

template <Scalar T>
RANKINE_FUNCTION T select(bool condition, T if_true, T if_false) {
  return condition ? if_true : if_false;
}

RANKINE_FUNCTION bool any(bool condition) { return condition; }

/// The smaller of two numbers; b if either is NaN.
template <class T>
RANKINE_FUNCTION T lesser(const T& a, const T& b) {
  return select(a < b, a, b);
}

/// The larger of two numbers; b if either is NaN.
template <class T>
RANKINE_FUNCTION T greater(const T& a, const T& b) {
  return select(b < a, a, b);
}

}  // namespace rankine
