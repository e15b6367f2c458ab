#include "app/loop_clock.hpp"

#include <set>
#include <sstream>

#include "accel/reducers.hpp"
#include "accel/system/ceilings.hpp"

namespace rankine {

LoopClock::Cycle::Cycle(LoopClock& clock) : clock_(clock) {
  clock.queue_.profile().enable(clock.profiling_);
}

LoopClock::Cycle::~Cycle() {
  if (clock_.profiling_) clock_.queue_.barrier();
  clock_.queue_.profile().enable(false);
  const double seconds = watch_.seconds();
  clock_.seconds_ += seconds;
  if (clock_.profiling_) clock_.cycle_seconds_.push_back(seconds);
}

std::optional<LoopProfile> LoopClock::profile(const Communicator& comm) const {
  if (!profiling_ || cycle_seconds_.empty()) return std::nullopt;
  LoopProfile found{seconds(comm), {}, cycle_seconds_};
  comm.max_each(found.cycle_seconds.data(), static_cast<int>(cycle_seconds_.size()));
  const Phase phase("output::ceilings");
  // A rank with no patches or no neighbours skips some stages, so gather the names from all ranks.
  const std::vector<StageTotals>& stages = queue_.profile().stages();
  std::string my_names;
  for (const StageTotals& stage : stages) my_names += stage.name + ' ';
  std::set<std::string> names;
  for (const std::string& list : comm.all_gather(my_names)) {
    std::istringstream words(list);
    for (std::string name; words >> name;) names.insert(name);
  }

  const auto total = [&](double mine) { return comm.all_reduce(Sum<double>{mine}).value(); };
  for (const std::string& name : names) {
    const auto own = std::ranges::find(stages, name, &StageTotals::name);
    const StageTotals mine = own == stages.end() ? StageTotals{} : *own;
    found.kernels.push_back({name, comm.all_reduce(Max<GlobalId>{mine.calls}).value(),
                             comm.max(mine.seconds), total(mine.seconds) / comm.size(),
                             -comm.max(-mine.seconds), total(mine.bytes), total(mine.flops),
                             comm.sum(mine.messages)});
  }
  std::ranges::sort(found.kernels, std::greater(), &KernelTimes::seconds);
  found.triad_bytes_per_second = total(measure_triad(queue_));
  found.peak_flops_per_second = total(measure_peak_flops(queue_));
  return found;
}

}  // namespace rankine
