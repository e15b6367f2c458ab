#include "app/energy/account.hpp"

#include <cmath>
#include <thread>

#include "accel/reducers.hpp"

namespace rankine::energy {

Account::Account(const Communicator& comm, Meter meter) : comm_(comm), meter_(std::move(meter)) {
  const Communicator node = comm.node();
  std::string own;
  for (const Counter& counter : meter_.counters) own += '\n' + counter.name + '\n';
  const std::vector<std::string> names = node.all_gather(own);
  std::erase_if(meter_.counters, [&](const Counter& counter) {
    return std::any_of(names.begin(), names.begin() + node.rank(), [&](const std::string& theirs) {
      return theirs.find('\n' + counter.name + '\n') != std::string::npos;
    });
  });
  readings_.resize(meter_.counters.size());
}

double Account::read() {
  const double seconds = std::exchange(since_reading_, {}).seconds();
  double joules = 0;
  for (std::size_t c = 0; c < readings_.size(); ++c) {
    const Counter& counter = meter_.counters[c];
    // A counter that fails spoils the total, which is then not reported.
    const double now = counter.read().value_or(std::nan(""));
    const double last = std::exchange(readings_[c], now);
    joules += counter.gives_power ? (last + now) / 2 * seconds
                                  : now - last + (now < last ? counter.wraps_at : 0);
  }
  return joules;
}

void Account::run() {
  if (!stretch_) {
    read();
    stretch_.emplace();
  }
  // A GPU's counter takes long to read, and needs no sampling.
  const auto needs_samples = [](const Counter& c) { return c.gives_power || c.wraps_at > 0; };
  if (std::ranges::any_of(meter_.counters, needs_samples) &&
      since_reading_.seconds() > meter_period)
    joules_ += read();
}

void Account::pause() {
  if (!stretch_) return;
  seconds_ += stretch_->seconds();
  stretch_.reset();
  joules_ += read();
  ++unsettled_stretches_;
}

void Account::pause_and_settle() {
  pause();
  --unsettled_stretches_;
  if (meter_.counters.empty()) return;
  for (const double sign : {1, -1}) {
    std::this_thread::sleep_for(std::chrono::duration<double>(2 * meter_period));
    joules_ += sign * read();
  }
}

std::optional<EnergyUsed> Account::total(double zone_cycles) const {
  const double on_node = comm_.node().all_reduce(Sum<double>{joules_}).value();
  if (comm_.any(!(on_node > 0) || seconds_ < shortest_stretch * std::max(unsettled_stretches_, 1)))
    return std::nullopt;
  const double joules = comm_.all_reduce(Sum<double>{joules_}).value();
  const std::vector<std::string> sources = comm_.all_gather(joules_ > 0 ? meter_.source : "");
  return EnergyUsed{joules, zone_cycles / joules, std::ranges::max(sources)};
}

}  // namespace rankine::energy
