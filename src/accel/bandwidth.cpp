#include "accel/bandwidth.hpp"

#include "accel/num_array.hpp"
#include "accel/profile.hpp"

namespace rankine {
namespace {

struct Triad {
  ArrayView<double> a;
  ArrayView<const double> b, c;
  RANKINE_FUNCTION void operator()(Index i) const { a[i] = b[i] + 3 * c[i]; }
};

}  // namespace

double measure_triad(const Queue& queue) {
  const Index size =
      queue.backend() == Backend::serial || queue.runner().info().units == 1 ? 1 << 23 : 1 << 25;
  const NumArray<double> a(queue, "triad::a", size);
  const NumArray<double> b(queue, "triad::b", size);
  const NumArray<double> c(queue, "triad::c", size);
  double best = 0;
  for (int pass = 0; pass < 5; ++pass) {
    const Stopwatch watch;
    for_each(queue, "triad", Range(size), Triad{a.write(), b.read(), c.read()});
    queue.barrier();
    best = greater(3 * a.bytes() / watch.seconds(), best);
  }
  return best;
}

}  // namespace rankine
