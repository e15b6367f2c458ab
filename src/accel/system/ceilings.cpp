#include "accel/system/ceilings.hpp"

#include <algorithm>

#include "accel/lanes.hpp"
#include "accel/num_array.hpp"
#include "accel/profile.hpp"
#include "accel/teams.hpp"

namespace rankine {
namespace {

struct Triad {
  ArrayView<double> a;
  ArrayView<const double> b, c;
  RANKINE_FUNCTION void operator()(Index i) const { a[i] = b[i] + 3 * c[i]; }
};

struct MultiplyAdds {
  // The number of independent chains of multiply-adds, which is enough to fill the pipelines.
  static constexpr int chains = 12;
  static constexpr int steps = 1 << 14;
  ArrayView<Real> sums;

  template <class T>
  RANKINE_FUNCTION void run(Index item) const {
    const T factor(sums[item]);
    std::array<T, chains> values;
    RANKINE_UNROLL
    for (int c = 0; c < chains; ++c) values[c] = T(c);
    for (int step = 0; step < steps; ++step) {
      RANKINE_UNROLL
      for (int c = 0; c < chains; ++c) values[c] = madd(factor, factor, values[c]);
    }
    RANKINE_UNROLL
    for (int c = 1; c < chains; ++c) values[0] = values[0] + values[c];
    // This is never true, but the compiler cannot know that, so it must keep the arithmetic.
    if (any(values[0] < T(0))) sums[item] = 1;
  }

  [[maybe_unused]] void operator()(const SerialTeam&, Index item) const {
    RANKINE_HOST_ONLY(run<Lanes<Real>>(item));
  }
  template <class Member>
  RANKINE_FUNCTION void operator()(const ParallelTeam<Member>&, Index item) const {
    run<Real>(item);
  }
};

template <class Launch>
double best_seconds(const Queue& queue, const Launch& launch) {
  double best = std::numeric_limits<double>::infinity();
  for (int pass = 0; pass < 5; ++pass) {
    const Stopwatch watch;
    launch();
    queue.barrier();
    best = lesser(watch.seconds(), best);
  }
  return best;
}

}  // namespace

double measure_triad(const Queue& queue) {
  // STREAM asks for arrays of four times the cache. An MI300X has 256 MiB, and a CPU up to 16 for
  // each core. Ranks may share the memory, so the arrays take only a fifth of what is free.
  const DeviceInfo device = queue.runner().info();
  const std::size_t bytes = std::min(
      {device.units * std::size_t{64} << 20, std::size_t{1} << 30, device.free_bytes / 15});
  const auto size = static_cast<Index>(bytes / sizeof(double));
  const NumArray<double> a(queue, "triad::a", size, Memory::device);
  const NumArray<double> b(queue, "triad::b", size, Memory::device);
  const NumArray<double> c(queue, "triad::c", size, Memory::device);
  const Triad kernel{a.write(), b.read(), c.read()};
  return 3 * a.bytes() /
         best_seconds(queue, [&] { for_each(queue, "triad", Range(size), kernel); });
}

double measure_peak_flops(const Queue& queue) {
  constexpr int threads = 64;
  const NumArray<Real> sums(queue, "peak::sums", 256 * queue.runner().info().units, Memory::device);
  const double width = queue.on_device() ? threads : register_bytes / sizeof(Real);
  const double flops = 2 * width * sums.size() * MultiplyAdds::chains * MultiplyAdds::steps;
  return flops / best_seconds(queue, [&] {
           for_each_team(queue, "peak", Range(sums.size()), {threads, 0},
                         MultiplyAdds{sums.write()});
         });
}

}  // namespace rankine
