#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "accel/scan.hpp"

namespace rankine {
namespace detail {

/// Calls Kokkos's own sort. It is defined only if `compat::sorts_on_device` is true. Other builds
/// and back ends use the radix sort below, since Kokkos's sort there is serial or not stable.
void sort_on_device(const Queue& queue, std::uint64_t* keys, Index* values, Index count);

/// Maps a key to an unsigned integer that sorts in the same order.
template <Scalar Key>
RANKINE_FUNCTION std::uint64_t ordered_bits(Key key) {
  std::conditional_t<sizeof key == 4, std::uint32_t, std::uint64_t> bits = 0;
  __builtin_memcpy(&bits, &key, sizeof key);
  const decltype(bits) sign = decltype(bits){1} << (8 * sizeof key - 1);
  if (std::is_unsigned_v<Key>) return bits;
  return std::is_floating_point_v<Key> && (bits & sign) != 0 ? ~bits : bits ^ sign;
}

/// One pass of a radix sort. Each worker handles a contiguous run of elements in order, which makes
/// the sort stable.
template <class Key, class Value>
struct RadixPass {
  static constexpr int digit_bits = 8;
  static constexpr Index digits = 1 << digit_bits;

  Key *keys, *sorted_keys;
  Value *values, *sorted_values;
  /// One entry for each digit and worker, with the worker varying fastest. An entry is first a
  /// count, and after the scan it is the output index of the next such element.
  Index* offsets;
  Index count, workers;
  Index run;  ///< The number of elements that each worker takes.
  int shift;
  bool moving;

  RANKINE_FUNCTION void operator()(Index worker) const {
    const Index first = worker * run;
    for (Index i = first; i < count && i - first < run; ++i) {
      const auto digit = static_cast<Index>(ordered_bits(keys[i]) >> shift) & (digits - 1);
      const Index destination = offsets[worker * digits + digit]++;
      if (!moving) continue;
      sorted_keys[destination] = keys[i];
      sorted_values[destination] = values[i];
    }
  }
};

/// The getter and the setter of a scan that takes the workers' counts digit by digit.
struct ByDigit {
  Index* counts;
  Index workers;
  RANKINE_FUNCTION Index& operator()(Index i) const {
    return counts[i % workers * 256 + i / workers];
  }
  RANKINE_FUNCTION void operator()(Index i, Index offset) const { (*this)(i) = offset; }
};

template <class Key>
struct OrderKeys {
  const Key* keys;
  std::uint64_t* bits;
  Index* sources;
  RANKINE_FUNCTION void operator()(Index i) const {
    bits[i] = ordered_bits(keys[i]);
    sources[i] = i;
  }
};

template <class T>
struct Gather {
  const Index* sources;
  const T* from;
  T* to;
  RANKINE_FUNCTION void operator()(Index i) const { to[i] = from[sources[i]]; }
};

/// Sorts the keys' bits with their indices, so that Kokkos is instantiated for one pair of types.
template <class Key, class Value>
void sort_with_kokkos(const std::string& label, const NumArray<Key>& keys,
                      const NumArray<Value>& values) {
  const Queue& queue = keys.queue();
  const Index count = keys.size();
  const std::size_t index_bytes = (count * sizeof(Index) + 63) / 64 * 64;
  auto* const scratch = static_cast<std::byte*>(
      queue.scratch(index_bytes + count * std::max(sizeof(std::uint64_t), sizeof(Value))));
  auto* const sources = reinterpret_cast<Index*>(scratch);
  auto* const bits = reinterpret_cast<std::uint64_t*>(scratch + index_bytes);
  for_each(queue, label + "::order", Range(count), OrderKeys<Key>{keys.data(), bits, sources});
  sort_on_device(queue, bits, sources, count);
  const auto permute = [&]<class T>(T* array) {
    copy_bytes(queue, bits, array, count * sizeof(T));
    for_each(queue, label + "::move", Range(count),
             Gather<T>{sources, reinterpret_cast<const T*>(bits), array});
  };
  permute(keys.data());
  permute(values.data());
}

}  // namespace detail

/// Queues a stable, ascending sort of `keys` and applies the same permutation to `values`. Keys are
/// integers or floating-point numbers of 4 or 8 bytes; -0 sorts before +0.
template <Scalar Key, class Value>
void sort_by_key(const std::string& label, const NumArray<Key>& keys,
                 const NumArray<Value>& values) {
  static_assert(sizeof(Key) == 4 || sizeof(Key) == 8);
  using Pass = detail::RadixPass<Key, Value>;
  const Queue& queue = keys.queue();
  const Index count = keys.size();
  if (values.size() != count) throw std::invalid_argument(label + ": sizes differ");
  if (count == 0) return;
  if constexpr (compat::sorts_on_device) {
    if (queue.on_device()) return detail::sort_with_kokkos(label, keys, values);
  }

  // A GPU needs many workers. A CPU is faster with few, whose counts stay in its cache.
  const Index run = queue.on_device() ? 1024 : greater(count / 256, 1024);
  const Index workers = (count - 1) / run + 1;
  const Index offset_count = workers * Pass::digits;
  const auto padded = [&](std::size_t element) { return (count * element + 63) / 64 * 64; };
  const std::size_t offset_bytes = offset_count * sizeof(Index);
  auto* const scratch = static_cast<std::byte*>(
      queue.scratch(offset_bytes + padded(sizeof(Key)) + padded(sizeof(Value))));
  Pass pass{keys.data(),
            reinterpret_cast<Key*>(scratch + offset_bytes),
            values.data(),
            reinterpret_cast<Value*>(scratch + offset_bytes + padded(sizeof(Key))),
            reinterpret_cast<Index*>(scratch),
            count,
            workers,
            run,
            0,
            false};

  // The number of passes is even, so the result ends up in the caller's arrays.
  for (; pass.shift < static_cast<int>(8 * sizeof(Key)); pass.shift += Pass::digit_bits) {
    zero_bytes(queue, pass.offsets, offset_bytes);
    pass.moving = false;
    for_each(queue, label + "::count", Range(workers), pass);
    scan<Sum<Index>>(queue, label + "::offsets", Scan::exclusive, offset_count,
                     detail::ByDigit{pass.offsets, workers},
                     detail::ByDigit{pass.offsets, workers});
    pass.moving = true;
    for_each(queue, label + "::move", Range(workers), pass);
    // The last worker's offset for the last digit has now moved to the end of the output.
    check_scan_total(queue, label, pass.offsets + offset_count - 1, count);
    std::swap(pass.keys, pass.sorted_keys);
    std::swap(pass.values, pass.sorted_values);
  }
}

}  // namespace rankine
