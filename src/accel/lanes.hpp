// Lanes is a SIMD type: it holds several numbers in one CPU vector register, and has the arithmetic
// of scalar.hpp. It is for host code only.
#pragma once

#include <cstring>
#include <utility>

#include "accel/scalar.hpp"
#include "accel/simd/vector_width.hpp"

#if defined(__AVX2__) && defined(__FMA__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace rankine {

namespace detail {

template <class T, int Count>
struct NativeVector {
  // NOLINTNEXTLINE(modernize-use-using): GCC ignores the attribute on a dependent alias.
  typedef T Type __attribute__((vector_size(Count * sizeof(T))));
};

template <class T>
using Register = typename NativeVector<T, register_bytes / sizeof(T)>::Type;

// The compilers' vector types have operators, but no square root and no fused multiply-add.
using Doubles = Register<double>;
using Floats = Register<float>;
#if defined(__AVX512F__)
inline Doubles madd(Doubles a, Doubles b, Doubles c) { return _mm512_fmadd_pd(a, b, c); }
inline Floats madd(Floats a, Floats b, Floats c) { return _mm512_fmadd_ps(a, b, c); }
inline Doubles root(Doubles a) { return _mm512_maskz_sqrt_pd(0xff, a); }
inline Floats root(Floats a) { return _mm512_maskz_sqrt_ps(0xffff, a); }
#elif defined(__AVX2__) && defined(__FMA__)
inline Doubles madd(Doubles a, Doubles b, Doubles c) { return _mm256_fmadd_pd(a, b, c); }
inline Floats madd(Floats a, Floats b, Floats c) { return _mm256_fmadd_ps(a, b, c); }
inline Doubles root(Doubles a) { return _mm256_sqrt_pd(a); }
inline Floats root(Floats a) { return _mm256_sqrt_ps(a); }
#elif defined(__aarch64__)
inline Doubles madd(Doubles a, Doubles b, Doubles c) { return vfmaq_f64(c, a, b); }
inline Floats madd(Floats a, Floats b, Floats c) { return vfmaq_f32(c, a, b); }
inline Doubles root(Doubles a) { return vsqrtq_f64(a); }
inline Floats root(Floats a) { return vsqrtq_f32(a); }
#else
template <class Vector>
Vector madd(Vector a, Vector b, Vector c) {
  for (unsigned i = 0; i < sizeof a / sizeof a[0]; ++i) a[i] = std::fma(a[i], b[i], c[i]);
  return a;
}
template <class Vector>
Vector root(Vector a) {
  for (unsigned i = 0; i < sizeof a / sizeof a[0]; ++i) a[i] = std::sqrt(a[i]);
  return a;
}
#endif

template <class Bits>
bool any_bit(Bits bits) {
#if defined(__AVX512F__)
  return _mm512_test_epi32_mask(__m512i(bits), __m512i(bits)) != 0;
#elif defined(__AVX2__) && defined(__FMA__)
  return _mm256_movemask_ps(__m256(bits)) != 0;
#else
  auto all_lanes = bits[0];
  for (unsigned i = 1; i < sizeof bits / sizeof bits[0]; ++i) all_lanes |= bits[i];
  return all_lanes != 0;
#endif
}

}  // namespace detail

template <class T>
struct Lanes {
  static constexpr int count = register_bytes / sizeof(T);
  using Vector = detail::Register<T>;

  struct Mask {
    decltype(Vector{} < Vector{}) bits;

    friend Mask operator&&(Mask a, Mask b) { return {a.bits & b.bits}; }
    friend Mask operator!(Mask a) { return {~a.bits}; }
    friend Mask operator||(Mask a, Mask b) { return {a.bits | b.bits}; }
    friend bool any(Mask a) { return detail::any_bit(a.bits); }
  };

  Vector values;

  Lanes() = default;
  explicit Lanes(Vector vector) : values(vector) {}
  template <Scalar S>
  explicit Lanes(S value) : values(static_cast<T>(value) - Vector{}) {}

  /// Reads `used` numbers. The remaining lanes repeat the last number, so they compute only what a
  /// used lane computes too.
  template <Scalar S>
  static Lanes load(const S* source, int used = count) {
    typename detail::NativeVector<S, count>::Type read{};
    if (used == count) {
      std::memcpy(&read, source, sizeof read);
    } else {
      read_part(source, used, &read);
    }
    return Lanes(__builtin_convertvector(read, Vector));
  }

  void store(T* target, int used = count) const {
    if (used == count) {
      std::memcpy(target, &values, sizeof values);
    } else {
      write_part(*this, target, used);
    }
  }

  friend Lanes operator+(Lanes a, Lanes b) { return Lanes(a.values + b.values); }
  friend Lanes operator-(Lanes a, Lanes b) { return Lanes(a.values - b.values); }
  friend Lanes operator*(Lanes a, Lanes b) { return Lanes(a.values * b.values); }
  friend Lanes operator/(Lanes a, Lanes b) { return Lanes(a.values / b.values); }
  friend Lanes operator-(Lanes a) { return Lanes(-a.values); }
  friend Mask operator<(Lanes a, Lanes b) { return {a.values < b.values}; }
  friend Mask operator>(Lanes a, Lanes b) { return {a.values > b.values}; }
  friend Mask operator==(Lanes a, Lanes b) { return {a.values == b.values}; }

  friend Lanes madd(Lanes a, Lanes b, Lanes c) {
    return Lanes(detail::madd(a.values, b.values, c.values));
  }
  friend Lanes root(Lanes a) { return Lanes(detail::root(a.values)); }
  friend Lanes select(Mask condition, Lanes if_true, Lanes if_false) {
    return Lanes(condition.bits ? if_true.values : if_false.values);
  }

 private:
  // Partial loads and stores are rare, so they are not inlined into the kernels.
  template <class S>
  __attribute__((noinline, cold)) static void read_part(const S* source, int used, void* lanes) {
    for (int i = 0; i < count; ++i)
      std::memcpy(static_cast<S*>(lanes) + i, source + lesser(i, used - 1), sizeof(S));
  }
  __attribute__((noinline, cold)) static void write_part(Lanes lanes, T* target, int used) {
    std::memcpy(target, &lanes, used * sizeof(T));
  }
};

}  // namespace rankine
