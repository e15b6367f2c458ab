#pragma once

#include <Kokkos_Core.hpp>
#include <concepts>
#include <cstddef>
#include <span>

#include "accel/portability.hpp"

namespace rankine {

using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;

namespace detail {
template <class T, int Rank>
struct DataType : DataType<T*, Rank - 1> {};
template <class T>
struct DataType<T, 0> : std::type_identity<T> {};

/// Names the array that starts at this address, and ends the program.
[[noreturn]] void report_bad_index(const void* array, long long index, Index extent);

#ifdef NDEBUG
inline constexpr bool checks_bounds = false;
#else
inline constexpr bool checks_bounds = true;
#endif

RANKINE_FUNCTION void check_index([[maybe_unused]] const void* array, long long index,
                                  Index extent) {
  if (!checks_bounds || (0 <= index && index < extent)) return;
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  Kokkos::abort("array index out of bounds; the serial or threads back end names the array");
#else
  report_bad_index(array, index, extent);
#endif
}
}  // namespace detail

/// A kernel captures this instead of a NumArray. It is an unmanaged Kokkos view that names no
/// memory space, so that one kernel serves every back end. A const T makes it read-only.
template <class T, int Rank = 1, class Layout = LayoutRight>
class ArrayView {
 public:
  using KokkosView = Kokkos::View<typename detail::DataType<T, Rank>::type, Layout,
                                  Kokkos::AnonymousSpace, Kokkos::MemoryUnmanaged>;

  ArrayView() = default;
  explicit ArrayView(const KokkosView& view) : view_(view) {}
  ArrayView(T* data, std::size_t size) : view_(data, size) {}

  template <std::integral... Indices>
  RANKINE_FUNCTION T& operator()(Indices... indices) const {
    static_assert(sizeof...(indices) == Rank, "give one index for each dimension");
#ifndef NDEBUG
    int dimension = 0;
    (detail::check_index(view_.data(), static_cast<long long>(indices), extent(dimension++)), ...);
#endif
    return view_(indices...);
  }
  RANKINE_FUNCTION T& operator[](Index index) const { return (*this)(index); }

  RANKINE_FUNCTION Index extent(int dimension) const {
    return static_cast<Index>(view_.extent(dimension));
  }
  RANKINE_FUNCTION Index size() const { return static_cast<Index>(view_.size()); }
  RANKINE_FUNCTION T* data() const { return view_.data(); }

  /// The elements in memory order.
  RANKINE_FUNCTION std::span<T> span() const { return {view_.data(), view_.size()}; }
  RANKINE_FUNCTION const KokkosView& kokkos_view() const { return view_; }

 private:
  KokkosView view_;
};

}  // namespace rankine
