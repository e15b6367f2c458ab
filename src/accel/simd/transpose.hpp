// Transposes between Real4 records in memory and SIMD vectors with one record per lane.
// Whole-record moves and shuffles are several times faster than the processor's gather and scatter
// instructions. This is for host code only.
#pragma once

#include <array>
#include <cstring>
#include <utility>

#include "accel/lanes.hpp"
#include "accel/real4.hpp"
#include "accel/simd/shuffle.hpp"

namespace rankine {
namespace detail {

using RealLanes = Lanes<Real>;
using LaneIndices = std::make_integer_sequence<int, RealLanes::count>;

/// Returns element `Position` of the concatenation of a and b. Compilers turn a vector of these
/// calls into one shuffle; nvcc cannot pass a parameter pack of indices to __builtin_shufflevector.
template <int Position>
Real pick(RealLanes a, RealLanes b) {
  return (Position < RealLanes::count ? a : b).values[Position % RealLanes::count];
}

/// Returns the even (Parity 0) or odd elements of the concatenation of a and b.
template <int Parity, int... Lane>
RealLanes unzip(RealLanes a, RealLanes b, std::integer_sequence<int, Lane...>) {
  return RealLanes(RealLanes::Vector{pick<2 * Lane + Parity>(a, b)...});
}

/// Interleaves a and b, and returns the first (Half 0) or second half of the result.
template <int Half, int... Lane>
RealLanes zip(RealLanes a, RealLanes b, std::integer_sequence<int, Lane...>) {
  constexpr int count = RealLanes::count;
  return RealLanes(
      RealLanes::Vector{pick<Half * count / 2 + Lane / 2 + Lane % 2 * count>(a, b)...});
}

/// Transposes four vectors of four lanes, with half the instructions of zipping.
template <class T>
std::array<T, 4> transpose_square(const T& a, const T& b, const T& c, const T& d) {
  const auto ab_even = RANKINE_SHUFFLE(a.values, b.values, 0, 4, 2, 6);
  const auto ab_odd = RANKINE_SHUFFLE(a.values, b.values, 1, 5, 3, 7);
  const auto cd_even = RANKINE_SHUFFLE(c.values, d.values, 0, 4, 2, 6);
  const auto cd_odd = RANKINE_SHUFFLE(c.values, d.values, 1, 5, 3, 7);
  return {T(RANKINE_SHUFFLE(ab_even, cd_even, 0, 1, 4, 5)),
          T(RANKINE_SHUFFLE(ab_odd, cd_odd, 0, 1, 4, 5)),
          T(RANKINE_SHUFFLE(ab_even, cd_even, 2, 3, 6, 7)),
          T(RANKINE_SHUFFLE(ab_odd, cd_odd, 2, 3, 6, 7))};
}

template <class Vector>
auto concatenate(Vector a, Vector b) {
  if constexpr (sizeof a == 2 * sizeof(Real)) {
    return RANKINE_SHUFFLE(a, b, 0, 1, 2, 3);
  } else if constexpr (sizeof a == 4 * sizeof(Real)) {
    return RANKINE_SHUFFLE(a, b, 0, 1, 2, 3, 4, 5, 6, 7);
  } else {
    return RANKINE_SHUFFLE(a, b, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  }
}

/// Treats the records as one flat array of numbers, and reads Count of them from index First.
template <int First, int Count, class RecordAt>
auto read_run(const RecordAt& record_at) {
  if constexpr (Count <= 4) {
    typename NativeVector<Real, Count>::Type run;
    std::memcpy(&run, reinterpret_cast<const Real*>(&record_at(First / 4)) + First % 4, sizeof run);
    return run;
  } else {
    return concatenate(read_run<First, Count / 2>(record_at),
                       read_run<First + Count / 2, Count / 2>(record_at));
  }
}

}  // namespace detail

/// Lane i of the result is `record_at(i)`.
template <class RecordAt, class T = Real>
Vector4<Lanes<T>> gather_records(const RecordAt& record_at) {
  using namespace detail;
  constexpr int count = RealLanes::count;
  constexpr LaneIndices all;
  const RealLanes a(read_run<0, count>(record_at));
  const RealLanes b(read_run<count, count>(record_at));
  const RealLanes c(read_run<2 * count, count>(record_at));
  const RealLanes d(read_run<3 * count, count>(record_at));
  if constexpr (Lanes<T>::count == 4) {
    const auto [x, y, z, scalar] = transpose_square<Lanes<T>>(a, b, c, d);
    return {{x, y, z}, scalar};
  }
  const std::array xz{unzip<0>(a, b, all), unzip<0>(c, d, all)};
  const std::array ys{unzip<1>(a, b, all), unzip<1>(c, d, all)};
  return {{unzip<0>(xz[0], xz[1], all), unzip<0>(ys[0], ys[1], all), unzip<1>(xz[0], xz[1], all)},
          unzip<1>(ys[0], ys[1], all)};
}

/// Writes lane i to `records[i]`.
template <class T>
void store_records(const Vector4<Lanes<T>>& lanes, Vector4<T>* records) {
  using namespace detail;
  constexpr LaneIndices all;
  const auto& [x, y, z] = lanes.vector;
  auto* const numbers = reinterpret_cast<Real*>(records);
  if constexpr (Lanes<T>::count == 4) {
    const auto rows = transpose_square(x, y, z, lanes.scalar);
    RANKINE_UNROLL
    for (std::size_t i = 0; i < 4; ++i) rows[i].store(numbers + 4 * i);
    return;
  }
  const std::array xz{zip<0>(x, z, all), zip<1>(x, z, all)};
  const std::array ys{zip<0>(y, lanes.scalar, all), zip<1>(y, lanes.scalar, all)};
  zip<0>(xz[0], ys[0], all).store(numbers);
  zip<1>(xz[0], ys[0], all).store(numbers + RealLanes::count);
  zip<0>(xz[1], ys[1], all).store(numbers + 2 * RealLanes::count);
  zip<1>(xz[1], ys[1], all).store(numbers + 3 * RealLanes::count);
}

/// `sum += term` as one vector instruction.
inline void add_record(Real4& sum, const Real4& term) {
  const auto whole = [](const Real4& record) {
    return detail::read_run<0, 4>([&](int) -> const Real4& { return record; });
  };
  const auto result = whole(sum) + whole(term);
  std::memcpy(static_cast<void*>(&sum), &result, sizeof result);
}

}  // namespace rankine
