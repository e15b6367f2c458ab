// A patch keeps what its cells need of a node as a plain array of numbers. These functions put
// vectors into such an array and take them out. In 2D they leave out z, which is zero.
#pragma once

#include <array>

#include "hydro/modes.hpp"

namespace rankine::fused {

template <std::size_t N>
RANKINE_FUNCTION std::array<Real, dimension_with<N>> components(const Real3& vector) {
  if constexpr (N == 8) {
    return {vector.x, vector.y, vector.z};
  } else {
    return {vector.x, vector.y};
  }
}

template <std::size_t... Counts>
RANKINE_FUNCTION std::array<Real, (Counts + ...)> joined(const std::array<Real, Counts>&... parts) {
  std::array<Real, (Counts + ...)> all{};
  std::size_t next = 0;
  const auto append = [&]<std::size_t Count>(const std::array<Real, Count>& part) {
    if constexpr (Count > 0) {
      RANKINE_UNROLL
      for (std::size_t i = 0; i < Count; ++i) all[next++] = part[i];
    }
  };
  (append(parts), ...);
  return all;
}

/// The vector that is made of a node's inputs from index `first`.
template <class T, std::size_t N, class Inputs>
RANKINE_FUNCTION Vector3<T> vector_from(const Inputs& inputs, int first) {
  return {inputs[first], inputs[first + 1], N == 8 ? inputs[first + 2] : T(0)};
}

/// That vector at each corner.
template <class T, class Inputs, std::size_t N>
RANKINE_FUNCTION CornerVectors<T, N> vectors(const std::array<Inputs, N>& inputs, int first = 0) {
  CornerVectors<T, N> found;
  RANKINE_UNROLL
  for (std::size_t k = 0; k < N; ++k) found[k] = vector_from<T, N>(inputs[k], first);
  return found;
}

/// A function that reads that vector once more from a patch's cells.
template <class T, std::size_t N, class Cells>
RANKINE_FUNCTION auto reader(const Cells& cells, int first) {
  return [&cells, first] {
    cells.release_inputs();
    return vectors<T>(cells.template corner_inputs<dimension_with<N>>(first));
  };
}

}  // namespace rankine::fused
