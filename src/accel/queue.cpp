#include "accel/queue.hpp"

#include "accel/buffer.hpp"
#include "accel/gpu_api.hpp"
#include "accel/profile.hpp"
#include "accel/spaces.hpp"

namespace rankine {

// Members die from last to first: the native stream must outlive Kokkos's instance on it.
struct Queue::Shared {
  std::shared_ptr<void> native_stream;
  std::unique_ptr<Stream> stream;
  Buffer scratch;
  Profile profile;
};

Queue::Queue(Runner runner) : runner_(runner), shared_(std::make_shared<Shared>()) {
#ifdef RANKINE_GPU
  if (!on_device()) return;
  using NativeStream = RANKINE_GPU(Stream_t);
  NativeStream native = nullptr;
  check_gpu(RANKINE_GPU(StreamCreate)(&native), "create a stream on the GPU");
  shared_->native_stream.reset(
      native, [](NativeStream stream) { static_cast<void>(RANKINE_GPU(StreamDestroy)(stream)); });
  shared_->stream = std::make_unique<Stream>(Stream{DeviceSpace(native)});
#endif
}

void Queue::barrier() const {
  if (on_device()) stream().space.fence();
}

void* Queue::scratch(std::size_t bytes) const {
  if (bytes > shared_->scratch.size()) {
    barrier();
    shared_->scratch = Buffer(backend(), Memory::device, "queue::scratch", bytes);
  }
  return shared_->scratch.data();
}

Profile& Queue::profile() const { return shared_->profile; }

const Queue::Stream& Queue::stream() const { return *shared_->stream; }

}  // namespace rankine
