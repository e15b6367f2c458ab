#pragma once

#include <array>
#include <functional>
#include <utility>
#include <vector>

#include "accel/queue.hpp"

namespace rankine::selftest {

enum class Operation { sum, min, max };

/// The primitives on one number type, from host values to host results. The checks see only this,
/// so a test can hand them a faulty one.
template <class T>
struct Primitives {
  using Values = std::vector<T>;

  /// The sum, the minimum and the maximum.
  std::function<std::array<T, 3>(const Queue&, const Values&, bool by_atomics)> reduce;

  /// Applies value i to target i modulo their number. Returns the targets, and what each
  /// operation returned.
  std::function<std::pair<Values, Values>(const Queue&, const Values&, const Values& targets,
                                          Operation)>
      atomics;

  /// Through functions, the scan runs from the last value to the first.
  std::function<Values(const Queue&, const Values&, Operation, bool inclusive,
                       bool through_functions)>
      scan;

  /// The values below -2, and if asked then the others.
  std::function<Values(const Queue&, const Values&, bool keep_rest)> split;

  /// The sorted keys, and where each came from.
  std::function<std::pair<Values, std::vector<Index>>(const Queue&, const Values&)> sort;
};

/// Those of the accelerator layer.
template <class T>
Primitives<T> layer_primitives();

}  // namespace rankine::selftest
