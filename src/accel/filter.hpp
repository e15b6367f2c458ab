#pragma once

#include "accel/scan.hpp"

namespace rankine {
namespace detail {

template <class Items, class Predicate>
struct Passes {
  Items items;
  Predicate predicate;
  RANKINE_FUNCTION Index operator()(Index i) const { return predicate(items[i]) ? 1 : 0; }
  RANKINE_FUNCTION void operator()(Index i, Sum<Index>& count) const { count.add((*this)(i)); }
};

template <class Items, class Predicate, class T>
struct ScatterItems {
  Passes<Items, Predicate> passes;
  ArrayView<T> output;
  Index passed;
  bool keep_rest;
  Index* total;  ///< The last item writes how many the scan has counted.

  RANKINE_FUNCTION void operator()(Index i, Index passed_before) const {
    const Index passing = passes(i);
    if (i == passes.items.size() - 1) *total = passed_before + passing;
    if (passing != 0) {
      output[passed_before] = passes.items[i];
    } else if (keep_rest) {
      output[passed + (i - passed_before)] = passes.items[i];
    }
  }
};

template <Sequence Items, class Predicate, class T>
Index split(const std::string& label, const Items& items, const Predicate& predicate,
            const NumArray<T>& output, bool keep_rest) {
  if (items.size() == 0) return 0;
  const Passes<Items, Predicate> passes{items, predicate};
  const Queue& queue = output.queue();
  const Index passed = reduce<Sum<Index>>(queue, label, Range(items.size()), passes).value();
  if (output.size() < (keep_rest ? items.size() : passed)) {
    throw std::invalid_argument(label + ": " + output.label() + " is too short");
  }
  auto* const total = static_cast<Index*>(queue.scratch(sizeof(Index)));
  scan<Sum<Index>>(
      queue, label, Scan::exclusive, items.size(), passes,
      ScatterItems<Items, Predicate, T>{passes, output.write(), passed, keep_rest, total});
  check_scan_total(queue, label, total, passed);
  return passed;
}

}  // namespace detail

/// Writes the items that satisfy the predicate to the front of `output`, in their original order,
/// and returns their number. The output must not be the items' own array.
template <Sequence Items, class Predicate, class T>
Index filter(const std::string& label, const Items& items, const Predicate& predicate,
             const NumArray<T>& output) {
  return detail::split(label, items, predicate, output, false);
}

/// Works like `filter`, and also writes the remaining items after those, in their original order.
template <Sequence Items, class Predicate, class T>
Index partition(const std::string& label, const Items& items, const Predicate& predicate,
                const NumArray<T>& output) {
  return detail::split(label, items, predicate, output, true);
}

}  // namespace rankine
