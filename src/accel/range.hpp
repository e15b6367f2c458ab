#pragma once

#include <concepts>

#include "accel/portability.hpp"

namespace rankine {

/// The items that a loop can run over: a Range, a range of mesh items, a group, or a view of an
/// array.
template <class T>
concept Sequence = requires(const T& items, Index i) {
  { items.size() } -> std::same_as<Index>;
  items[i];
};

/// The integers from `first` up to, but not including, `end`.
class Range {
 public:
  RANKINE_FUNCTION explicit Range(Index end) : Range(0, end) {}
  RANKINE_FUNCTION Range(Index first, Index end)
      : first_(first), size_(end > first ? end - first : 0) {}

  RANKINE_FUNCTION Index size() const { return size_; }
  RANKINE_FUNCTION Index operator[](Index i) const { return first_ + i; }
  RANKINE_FUNCTION bool contains(Index value) const {
    return value >= first_ && value - first_ < size_;
  }

 private:
  Index first_;
  Index size_;
};

}  // namespace rankine
