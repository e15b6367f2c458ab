#include "accel/system/host_array.hpp"

#include <malloc.h>
#include <sys/mman.h>

#include <memory>

namespace rankine {

void prefer_huge_pages(void* data, std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (std::align(huge_page, huge_page, data, bytes) != nullptr)
    madvise(data, bytes / huge_page * huge_page, MADV_HUGEPAGE);
}

void release_free_memory() { malloc_trim(0); }

}  // namespace rankine
