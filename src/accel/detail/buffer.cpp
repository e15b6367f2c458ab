#include "accel/detail/buffer.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <map>
#include <mutex>

#include "accel/array_view.hpp"
#include "accel/detail/gpu_api.hpp"
#include "accel/loops.hpp"
#include "accel/system/host_loops.hpp"

namespace rankine {
namespace {

std::size_t device_bytes = 0;
std::size_t device_peak = 0;

/// The label of each allocation, for the message about a bad index.
std::map<const void*, std::string> labels;
std::mutex labels_guard;

template <class Space>
std::shared_ptr<void> allocate(const std::string& label, std::size_t bytes, bool counted = false) {
  Kokkos::View<char*, Space> owner;
  try {
    owner = decltype(owner)(Kokkos::view_alloc(label, Kokkos::WithoutInitializing), bytes);
  } catch (const std::exception&) {
    throw system_failure("out of memory: cannot allocate " + std::to_string(bytes) + " bytes of " +
                         Space::name() + " memory for " + label);
  }
  const std::size_t counted_bytes = counted ? bytes : 0;
  device_bytes += counted_bytes;
  device_peak = std::max(device_peak, device_bytes);
  const std::lock_guard lock(labels_guard);
  labels[owner.data()] = label;
  return {owner.data(), [owner, counted_bytes](void* data) {
            device_bytes -= counted_bytes;
            const std::lock_guard erasing(labels_guard);
            labels.erase(data);
          }};
}

/// Calls `body(first, count)` on blocks of bytes. The blocks are divided among the threads as a
/// loop's items are, so first touch puts each page on the NUMA node of the thread that uses it.
template <class Body>
void for_each_byte_block(const Queue& queue, const char* label, std::size_t bytes,
                         const Body& body) {
  constexpr std::size_t block_bytes = 1 << 16;
  const auto blocks = static_cast<Index>((bytes + block_bytes - 1) / block_bytes);
  dispatch(queue, [&]<class Space>(const Space& space) {
    if constexpr (is_host_space<Space>) {
      Kokkos::parallel_for(label, range_policy(space, blocks), [&](Index i) {
        body(i * block_bytes, std::min(block_bytes, bytes - i * block_bytes));
      });
    }
  });
}

}  // namespace

Buffer::Buffer(Backend backend, Memory memory, const std::string& label, std::size_t bytes)
    : size_(bytes) {
  if (backend != Backend::device || memory == Memory::host) {
    data_ = allocate<Kokkos::HostSpace>(label, bytes);
    prefer_huge_pages(data(), bytes);
  } else if (memory == Memory::pinned) {
    data_ = allocate<PinnedSpace>(label, bytes);
  } else if (memory == Memory::managed) {
    data_ = allocate<ManagedSpace>(label, bytes, true);
  } else {
    data_ = allocate<DeviceSpace::memory_space>(label, bytes, true);
  }
}

void detail::report_bad_index(const void* array, long long index, Index extent) {
  const std::lock_guard lock(labels_guard);
  const auto label = labels.find(array);
  std::fprintf(stderr, "rankine: error: index %lld is out of bounds in '%s', whose extent is %d\n",
               index, label != labels.end() ? label->second.c_str() : "an array", extent);
  std::abort();
}

void copy_bytes(const Queue& queue, void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return;
#ifdef RANKINE_GPU
  if (queue.on_device()) {
    const auto stream = queue.stream().space.RANKINE_GPU(_stream)();
    check_gpu(RANKINE_GPU(MemcpyAsync)(to, from, bytes, RANKINE_GPU(MemcpyDefault), stream),
              "copy an array");
    return;
  }
#endif
  for_each_byte_block(queue, "buffer::copy", bytes, [=](std::size_t first, std::size_t count) {
    std::memcpy(static_cast<char*>(to) + first, static_cast<const char*>(from) + first, count);
  });
}

// A GPU's driver stages ordinary memory on one thread, at a quarter of the link's speed. Here all
// threads fill one half of the staging memory while the other half travels.
void upload_bytes(const Queue& queue, void* to, const void* from, std::size_t bytes) {
  constexpr std::size_t half = Queue::staging_bytes / 2;
  constexpr std::size_t piece = 1 << 18;
  const bool is_staged = queue.on_device() && bytes > Queue::staging_bytes;
  if (!is_staged) copy_bytes(queue, to, from, bytes);
  for (std::size_t first = 0; is_staged && first < bytes; first += half) {
    char* const staged = static_cast<char*>(queue.staging()) + first % Queue::staging_bytes;
    const std::size_t count = std::min(half, bytes - first);
    run_tasks("buffer::stage", static_cast<Index>((count + piece - 1) / piece), [&](Index i) {
      std::memcpy(staged + i * piece, static_cast<const char*>(from) + first + i * piece,
                  std::min(piece, count - i * piece));
    });
    queue.barrier();
    copy_bytes(queue, static_cast<char*>(to) + first, staged, count);
  }
  queue.barrier();
}

void zero_bytes(const Queue& queue, void* to, std::size_t bytes) {
  if (bytes == 0) return;
#ifdef RANKINE_GPU
  if (queue.on_device()) {
    const auto stream = queue.stream().space.RANKINE_GPU(_stream)();
    check_gpu(RANKINE_GPU(MemsetAsync)(to, 0, bytes, stream), "clear an array");
    return;
  }
#endif
  for_each_byte_block(queue, "buffer::zero", bytes, [=](std::size_t first, std::size_t count) {
    std::memset(static_cast<char*>(to) + first, 0, count);
  });
}

void map_pages(void* data, std::size_t bytes) {
  constexpr std::size_t page = 4096;
  for_each_on_host("buffer::map", Blocks(bytes / page, 512),
                   [=](Index i) { static_cast<char*>(data)[i * page] = 0; });
}

std::size_t peak_device_bytes() { return device_peak; }

}  // namespace rankine
