// Elementary functions that are made of the arithmetic of scalar.hpp alone. They work on SIMD
// vectors too, and give the same bits on every platform, which the math libraries do not. Their
// error is below 1e-10 in double precision.
#pragma once

#include <numbers>

#include "accel/scalar.hpp"

namespace rankine::portable {

/// The natural logarithm. An argument outside the range from 2⁻⁶⁰ to 2⁶⁰ is moved into it.
template <class T>
RANKINE_FUNCTION T log(const T& x) {
  T mantissa = lesser(greater(x, T(0x1p-60)), T(0x1p60)) * T(0x1p60);
  T exponent(-59.5);
  const auto take_out = [&](double power, int bits) {
    const auto large = mantissa > T(power);
    mantissa = select(large, T(1 / power) * mantissa, mantissa);
    exponent = select(large, exponent + T(bits), exponent);
  };
  take_out(0x1p64, 64), take_out(0x1p32, 32), take_out(0x1p16, 16), take_out(0x1p8, 8);
  take_out(0x1p4, 4), take_out(0x1p2, 2), take_out(0x1p1, 1);

  // This is the series of ln(m/√2) = 2 artanh z.
  const T z = (mantissa - T(std::numbers::sqrt2)) / (mantissa + T(std::numbers::sqrt2));
  T sum(0);
  RANKINE_UNROLL
  for (int n = 13; n > 0; n -= 2) sum = madd(sum, z * z, T(2.0 / n));
  return madd(exponent, T(std::numbers::ln2), z * sum);
}

/// The exponential function. An argument below −64 counts as −64.
template <class T>
RANKINE_FUNCTION T exp(const T& x) {
  const T small = T(1.0 / 128) * greater(x, T(-64));
  T result(1);
  RANKINE_UNROLL
  for (int n = 11; n > 0; --n) result = madd(T(1.0 / n) * small, result, T(1));
  RANKINE_UNROLL
  for (int n = 0; n < 7; ++n) result = result * result;
  return result;
}

/// A power of a base that is not negative, with a positive exponent.
template <class T>
RANKINE_FUNCTION T pow(const T& base, const T& exponent) {
  return select(base > T(0), portable::exp(exponent * portable::log(base)), T(0));
}

/// cos πx
template <std::floating_point T>
RANKINE_FUNCTION T cos_pi(T x) {
  const T angle = std::numbers::pi_v<T> * (x - 2 * std::floor(x / 2 + T(0.5)));
  T result = 1;
  RANKINE_UNROLL
  for (int n = 26; n > 0; n -= 2)
    result = madd(T(-1.0 / (n * (n - 1))) * angle * angle, result, T(1));
  return result;
}

}  // namespace rankine::portable
