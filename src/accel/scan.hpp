#pragma once

#include <stdexcept>

#include "accel/num_array.hpp"
#include "accel/reduce.hpp"

namespace rankine {

/// Whether element i's own term counts towards its result.
enum class Scan { inclusive, exclusive };

namespace detail {

template <class Reducer, class Get, class Set>
struct ScanKernel : Joins<Reducer> {
  Scan kind;
  Get get;
  Set set;

  RANKINE_FUNCTION void operator()(Index i, Reducer& running, bool final) const {
    const auto before = running.value();
    running.add(get(i));
    if (final) set(i, kind == Scan::inclusive ? running.value() : before);
  }
};

template <class T>
struct Getter {
  const T* values;
  RANKINE_FUNCTION T operator()(Index i) const { return values[i]; }
};

template <class T>
struct Setter {
  T* values;
  RANKINE_FUNCTION void operator()(Index i, T value) const { values[i] = value; }
};

}  // namespace detail

/// Queues `set(i, r)` for each i below `count`, where r reduces `get(0)` to `get(i)`. Reducer is a
/// Sum, Min or Max. `get` may be called more than once for an i, but never after its `set`.
template <class Reducer, class Get, class Set>
void scan(const Queue& queue, const std::string& label, Scan kind, Index count, const Get& get,
          const Set& set) {
  if (count == 0) return;
  const detail::ScanKernel<Reducer, Get, Set> kernel{{}, kind, get, set};
  dispatch(queue, [&](const auto& space) {
    // With launch bounds, this kernel takes more registers and is slower.
    using Policy = Kokkos::RangePolicy<std::decay_t<decltype(space)>, Kokkos::IndexType<Index>>;
    Kokkos::parallel_scan(label, light_weight(Policy(space, 0, count)), kernel);
  });
}

/// Scans an array into another, or into itself, on the output's queue.
template <class Reducer, class T>
void scan(const std::string& label, Scan kind, const NumArray<T>& input,
          const NumArray<T>& output) {
  if (input.size() != output.size()) throw std::invalid_argument(label + ": sizes differ");
  scan<Reducer>(output.queue(), label, kind, input.size(), detail::Getter<T>{input.data()},
                detail::Setter<T>{output.data()});
}

/// Waits for the queue, and throws unless a scan's total, in the queue's memory, is the one that
/// was found by other means. Before Kokkos 5.1, the scan on HIP has a race that can give wrong
/// sums.
void check_scan_total(const Queue& queue, const std::string& label, const Index* total,
                      Index expected);

}  // namespace rankine
