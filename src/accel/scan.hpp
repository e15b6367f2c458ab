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
  Index count, run;
  Get get;
  Set set;

  RANKINE_FUNCTION void operator()(Index worker, Reducer& running, bool final) const {
    const Index first = worker * run;
    for (Index i = first, end = first + lesser(run, count - first); i < end; ++i) {
      const auto before = running.value();
      running.add(get(i));
      if (final) set(i, kind == Scan::inclusive ? running.value() : before);
    }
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
  // A GPU's scan takes many instructions for each of its terms. So once there are enough elements
  // to keep its threads busy, a term is a short run of them.
  const Index run = lesser(count / (1 << 18) + 1, 8);
  const detail::ScanKernel<Reducer, Get, Set> kernel{{}, kind, count, run, get, set};
  dispatch(queue, [&](const auto& space) {
    // With launch bounds, this kernel takes more registers and is slower.
    using Policy = Kokkos::RangePolicy<std::decay_t<decltype(space)>, Kokkos::IndexType<Index>>;
    Kokkos::parallel_scan(label, light_weight(Policy(space, 0, (count - 1) / run + 1)), kernel);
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

/// Throws unless a scan's total, in the queue's memory, is the one that was found by other means.
/// On a GPU that takes a wait, so there it is done only if `compat::scan_may_fail`.
void check_scan_total(const Queue& queue, const std::string& label, const Index* total,
                      Index expected);

/// Replaces each count by the sum of those before it. The last count must be zero, and
/// becomes the total, which is returned.
Index counts_to_offsets(const std::string& label, const NumArray<Index>& counts);

}  // namespace rankine
