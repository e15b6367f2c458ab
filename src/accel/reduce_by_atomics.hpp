#pragma once

#include "accel/atomics.hpp"
#include "accel/reduce.hpp"

namespace rankine {
namespace detail {

template <class T>
RANKINE_FUNCTION void merge_atomically(Sum<T>& to, const Sum<T>& from) {
  AtomicRef<T>(to.total).add(from.total);
}
template <class T>
RANKINE_FUNCTION void merge_atomically(Min<T>& to, const Min<T>& from) {
  AtomicRef<T>(to.least).min(from.least);
}
template <class T>
RANKINE_FUNCTION void merge_atomically(Max<T>& to, const Max<T>& from) {
  AtomicRef<T>(to.most).max(from.most);
}
template <class First, class... Rest>
RANKINE_FUNCTION void merge_atomically(ReducerPack<First, Rest...>& to,
                                       const ReducerPack<First, Rest...>& from) {
  merge_atomically(to.first, from.first);
  if constexpr (sizeof...(Rest) > 0) merge_atomically(to.rest, from.rest);
}

/// Each worker reduces its own items first, which keeps the contention down.
template <class Items, class Body, class Pack>
struct AtomicReduction {
  Reduction<Items, Body, Pack> reduction;
  Index workers;
  Index items_per_worker;
  bool interleaved;  ///< Neighbouring GPU threads should read neighbouring items.
  Pack* total;

  RANKINE_FUNCTION void operator()(Index worker) const {
    Pack pack{};
    for (std::int64_t step = 0; step < items_per_worker; ++step) {
      const auto i =
          interleaved ? step * workers + worker : std::int64_t{worker} * items_per_worker + step;
      if (i < reduction.items.size()) reduction(static_cast<Index>(i), pack);
    }
    merge_atomically(*total, pack);
  }
};

/// A KOKKOS_LAMBDA in a header that several files use would crash a CUDA build, since nvcc gives
/// each file its own wrapper, and the linker mixes them.
template <class T>
struct AddToMax {
  RANKINE_FUNCTION void operator()(T value, Max<T>& largest) const { largest.add(value); }
};

}  // namespace detail

/// Works like `reduce`, for Sum, Min and Max only, but combines the results with atomics. A
/// floating-point sum then varies in its last bits from run to run.
template <class... Reducers, Sequence Items, class Body>
auto reduce_by_atomics(const Queue& queue, const std::string& label, const Items& items,
                       const Body& body) {
  using Pack = detail::ReducerPack<Reducers...>;
  Pack pack{};
  auto* const total = static_cast<Pack*>(queue.scratch(sizeof pack));
  const Index workers = lesser(items.size(), queue.on_device() ? 1 << 16 : 1 << 8);
  if (workers == 0) return pack.result();
  const Index items_per_worker = (items.size() - 1) / workers + 1;
  copy_bytes(queue, total, &pack, sizeof pack);
  for_each(queue, label, Range(workers),
           detail::AtomicReduction<Items, Body, Pack>{
               {{}, items, body}, workers, items_per_worker, queue.on_device(), total});
  copy_bytes(queue, &pack, total, sizeof pack);
  queue.barrier();
  return pack.result();
}

/// The largest element, by the kind of reduction that the queue's Tuning names.
template <class T>
T largest_of(const Queue& queue, const std::string& label, const ArrayView<const T>& values) {
  const detail::AddToMax<T> add;
  return (queue.runner().tuning().atomic_reductions
              ? reduce_by_atomics<Max<T>>(queue, label, values, add)
              : reduce<Max<T>>(queue, label, values, add))
      .value();
}

}  // namespace rankine
