// The part of HIP's runtime that orders work: streams, events and waits.

#include "amdgpu/runtime/device.hpp"

namespace amdgpu {
namespace {

Streams::Mark& mark_of(hipEvent_t event) { return *reinterpret_cast<Streams::Mark*>(event); }

}  // namespace
}  // namespace amdgpu

// NOLINTBEGIN(readability-identifier-naming): the names are HIP's.
extern "C" {

hipError_t hipStreamCreate(hipStream_t* stream) {
  return *stream = std::bit_cast<hipStream_t>(amdgpu::device().streams.create()), hipSuccess;
}
// HIP does not promise that this waits, so the stream's work stays until something else does.
hipError_t hipStreamDestroy(hipStream_t) { return hipSuccess; }
hipError_t hipStreamGetDevice(hipStream_t, hipDevice_t* device) { return hipGetDevice(device); }

hipError_t hipStreamSynchronize(hipStream_t stream) {
  amdgpu::Streams& streams = amdgpu::device().streams;
  return streams.finish(streams.mark(amdgpu::id_of(stream))), hipSuccess;
}
hipError_t hipDeviceSynchronize() { return hipStreamSynchronize(nullptr); }

hipError_t hipEventCreate(hipEvent_t* event) {
  return *event = reinterpret_cast<hipEvent_t>(new amdgpu::Streams::Mark), hipSuccess;
}
hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned) { return hipEventCreate(event); }
hipError_t hipEventDestroy(hipEvent_t event) { return delete &amdgpu::mark_of(event), hipSuccess; }

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  amdgpu::mark_of(event) = amdgpu::device().streams.mark(amdgpu::id_of(stream));
  // A record is work too, so one on the null stream orders the other streams.
  return hipStreamWaitEvent(stream, event, 0);
}
hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned) {
  return amdgpu::device().streams.follow(amdgpu::id_of(stream), amdgpu::mark_of(event)), hipSuccess;
}
hipError_t hipEventSynchronize(hipEvent_t event) {
  return amdgpu::device().streams.finish(amdgpu::mark_of(event)), hipSuccess;
}
}
// NOLINTEND(readability-identifier-naming)
