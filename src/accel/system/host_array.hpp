#pragma once

#include <cstddef>
#include <vector>

namespace rankine {

/// Asks the system for huge pages in a large array. They are much faster to map and to free, and a
/// loop that streams through many arrays at once runs faster on them.
void prefer_huge_pages(void* data, std::size_t bytes);

/// Returns to the system the memory that small, freed allocations have left behind.
void release_free_memory();

template <class T>
struct HostAllocator : std::allocator<T> {
  template <class Other>
  struct rebind {                        // NOLINT(readability-identifier-naming)
    using other = HostAllocator<Other>;  // NOLINT(readability-identifier-naming)
  };

  T* allocate(std::size_t count) {
    T* const data = std::allocator<T>::allocate(count);
    prefer_huge_pages(data, count * sizeof(T));
    return data;
  }

  template <class Element>
  void construct(Element* element) {
    ::new (static_cast<void*>(element)) Element;
  }
};

/// A vector for the large arrays of set-up and output. Unlike std::vector, it does NOT set new
/// elements to zero, so the threads that fill it are the first to touch its pages.
template <class T>
using HostArray = std::vector<T, HostAllocator<T>>;

}  // namespace rankine
