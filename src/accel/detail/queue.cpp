#include "accel/queue.hpp"

#include "accel/detail/buffer.hpp"
#include "accel/detail/gpu_api.hpp"
#include "accel/detail/spaces.hpp"
#include "accel/profile.hpp"

namespace rankine {

#ifdef RANKINE_GPU
using NativeStream = RANKINE_GPU(Stream_t);
using NativeEvent = RANKINE_GPU(Event_t);
#endif

// Members are destroyed in reverse order. The native stream comes first because it must outlive the
// Kokkos instance that uses it.
struct Queue::Shared {
  std::shared_ptr<void> native_stream;
  std::shared_ptr<void> native_event;
  std::unique_ptr<Stream> stream;
  Buffer scratch;
  Buffer staging;
  Profile profile;
};

Queue::Queue(Runner runner) : runner_(runner), shared_(std::make_shared<Shared>()) {
#ifdef RANKINE_GPU
  if (!on_device()) return;
  NativeEvent event = nullptr;
  check_gpu(RANKINE_GPU(EventCreateWithFlags)(&event, RANKINE_GPU(EventDisableTiming)),
            "create an event on the GPU");
  shared_->native_event.reset(
      event, [](NativeEvent handle) { static_cast<void>(RANKINE_GPU(EventDestroy)(handle)); });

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

void Queue::follow(const Queue& other) const {
  if (!on_device() || !other.on_device()) {
    other.barrier();
    return;
  }
#ifdef RANKINE_GPU
  const auto event = static_cast<NativeEvent>(shared_->native_event.get());
  const auto first = static_cast<NativeStream>(other.shared_->native_stream.get());
  const auto second = static_cast<NativeStream>(shared_->native_stream.get());
  check_gpu(RANKINE_GPU(EventRecord)(event, first), "mark a queue on the GPU");
  check_gpu(RANKINE_GPU(StreamWaitEvent)(second, event, 0), "order two queues on the GPU");
#endif
}

void* Queue::scratch(std::size_t bytes) const {
  if (bytes > shared_->scratch.size()) {
    barrier();
    shared_->scratch = Buffer(backend(), Memory::device, "queue::scratch", bytes);
  }
  return shared_->scratch.data();
}

void* Queue::staging() const {
  if (shared_->staging.size() == 0)
    shared_->staging = Buffer(backend(), Memory::pinned, "queue::staging", staging_bytes);
  return shared_->staging.data();
}

Profile& Queue::profile() const { return shared_->profile; }

const Queue::Stream& Queue::stream() const { return *shared_->stream; }

}  // namespace rankine
