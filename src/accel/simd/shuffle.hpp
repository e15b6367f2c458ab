// RANKINE_SHUFFLE(a, b, positions...) is the vector of the elements at those positions in the
// concatenation of a and b. It is a macro because nvcc cannot pass a parameter pack to the builtin.
#pragma once

#include <type_traits>

#include "accel/lanes.hpp"

#if __has_builtin(__builtin_shufflevector)
#define RANKINE_SHUFFLE __builtin_shufflevector
#else
// GCC has the builtin from version 12 on.
#define RANKINE_SHUFFLE(a, b, ...) ::rankine::detail::shuffle_by_elements<__VA_ARGS__>(a, b)

namespace rankine::detail {

template <int... Position, class Vector>
auto shuffle_by_elements(Vector a, Vector b) {
  using Element = std::remove_cvref_t<decltype(a[0])>;
  constexpr int count = sizeof(Vector) / sizeof(Element);
  return typename NativeVector<Element, sizeof...(Position)>::Type{
      (Position < count ? a[Position % count] : b[Position % count])...};
}

}  // namespace rankine::detail
#endif
