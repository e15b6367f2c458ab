#include "accel/scan.hpp"

namespace rankine {

void check_scan_total(const Queue& queue, const std::string& label, const Index* total,
                      Index expected) {
  if (queue.on_device() && !compat::scan_may_fail) return;
  Index found = 0;
  copy_bytes(queue, &found, total, sizeof found);
  queue.barrier();
  if (found == expected) return;
  throw system_failure(label + ": a scan added up to " + std::to_string(found) + " instead of " +
                       std::to_string(expected) + ". On an AMD GPU, use Kokkos 5.1 or later");
}

Index counts_to_offsets(const std::string& label, const NumArray<Index>& counts) {
  const auto total = reduce<Sum<Index>>(
      counts.queue(), label, counts.read(),
      KOKKOS_LAMBDA(Index count, Sum<Index> & sum) { sum.add(count); });
  scan<Sum<Index>>(label, Scan::exclusive, counts, counts);
  check_scan_total(counts.queue(), label, counts.data() + counts.size() - 1, total.value());
  return total.value();
}

}  // namespace rankine
