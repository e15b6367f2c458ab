// Arithmetic on one number. lanes.hpp defines the same functions for SIMD vectors, so code that
// uses only these works with both types and rounds the same way in both.
#pragma once

#include <cmath>
#include <concepts>
#include <type_traits>

#include "accel/portability.hpp"

namespace rankine {

template <class T>
concept Scalar = std::is_arithmetic_v<T>;

/// a b + c, rounded once. The compiler's floating-point contraction is turned off, so calls of this
/// function are the only fused multiply-adds.
template <std::floating_point T>
RANKINE_FUNCTION T madd(T a, T b, T c) {
#if __has_builtin(__builtin_assoc_barrier) && !defined(__CUDACC__)
  // GCC would turn -fma(a, b, c) into fma(-a, b, -c), whose zero has the other sign.
  return __builtin_assoc_barrier(std::fma(a, b, c));
#elif defined(__x86_64__) && !defined(__clang__) && !defined(__CUDACC__)
  // GCC 11 does the same, and has no such barrier. An empty statement of assembly serves as one.
  T result = std::fma(a, b, c);
  asm("" : "+x"(result));
  return result;
#else
  return std::fma(a, b, c);
#endif
}

template <std::floating_point T>
RANKINE_FUNCTION T root(T a) {
#ifdef __CUDA_ARCH__
  // CUDA takes a slow path for the square root of zero, which occurs in every cold cell at rest.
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

/// The absolute value. That of zero may have either sign.
template <class T>
RANKINE_FUNCTION T magnitude(const T& a) {
  return greater(a, -a);
}

}  // namespace rankine
