#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "accel/queue.hpp"

namespace rankine {

/// Owns a labelled Kokkos allocation and hides its memory space. Copies share the allocation.
class Buffer {
 public:
  Buffer() = default;
  /// The bytes are not initialised.
  Buffer(Backend backend, Memory memory, const std::string& label, std::size_t bytes);

  void* data() const { return data_.get(); }
  std::size_t size() const { return size_; }

 private:
  std::shared_ptr<void> data_;
  std::size_t size_ = 0;
};

/// Queues a copy between any two kinds of memory that the queue can reach.
void copy_bytes(const Queue& queue, void* to, const void* from, std::size_t bytes);

/// Copies from the host's ordinary memory, and waits for the copy.
void upload_bytes(const Queue& queue, void* to, const void* from, std::size_t bytes);

/// Writes to each page of a new host array from all threads. Otherwise the one thread that copies
/// from a GPU would have to wait for the system to map each of them.
void map_pages(void* data, std::size_t bytes);

void zero_bytes(const Queue& queue, void* to, std::size_t bytes);

/// The most GPU memory that buffers have held at one time.
std::size_t peak_device_bytes();

}  // namespace rankine
