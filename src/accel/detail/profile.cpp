#include "accel/profile.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <utility>

namespace rankine {
namespace {

/// The profile that gets the waits, since a communicator has no queue.
Profile* waiting_profile = nullptr;

}  // namespace

void Profile::enable(bool enabled) {
  enabled_ = enabled;
  waiting_profile = enabled ? this : nullptr;
}

Profile::~Profile() {
  if (waiting_profile == this) waiting_profile = nullptr;
}

void Profile::record(const StageTotals& more) {
  auto stage = std::ranges::find(stages_, more.name, &StageTotals::name);
  if (stage == stages_.end()) stage = stages_.insert(stage, {more.name});
  stage->calls += more.calls;
  stage->seconds += more.seconds;
  stage->bytes += more.bytes;
  stage->flops += more.flops;
  stage->messages += more.messages;
  seconds_ += more.seconds;
}

Region::Region(const std::string& name) { Kokkos::Profiling::pushRegion(name); }
Region::~Region() { Kokkos::Profiling::popRegion(); }

Wait::Wait(const char* name) : name_(name), profile_(std::exchange(waiting_profile, nullptr)) {}

Wait::~Wait() {
  waiting_profile = profile_;
  if (profile_ != nullptr) profile_->record({name_, 1, watch_.seconds()});
}

Stage::Stage(const Queue& queue, const char* name, double bytes, double flops, int messages)
    : queue_(queue),
      name_(name),
      bytes_(bytes),
      flops_(flops),
      messages_(messages),
      recorded_before_(queue.profile().seconds()) {
  if (queue_.profile().enabled()) queue_.barrier();
  watch_ = {};
  Kokkos::Profiling::pushRegion(name_);
}

Stage::~Stage() {
  Profile& profile = queue_.profile();
  if (profile.enabled()) queue_.barrier();
  Kokkos::Profiling::popRegion();
  if (!profile.enabled()) return;
  const double within = profile.seconds() - recorded_before_;
  profile.record({name_, 1, watch_.seconds() - within, bytes_, flops_, messages_});
}

}  // namespace rankine
