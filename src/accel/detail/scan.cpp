#include "accel/scan.hpp"

namespace rankine {

void check_scan_total(const Queue& queue, const std::string& label, const Index* total,
                      Index expected) {
  Index found = 0;
  copy_bytes(queue, &found, total, sizeof found);
  queue.barrier();
  if (found == expected) return;
  throw system_failure(label + ": a scan added up to " + std::to_string(found) + " instead of " +
                       std::to_string(expected) + ". On an AMD GPU, use Kokkos 5.1 or later");
}

}  // namespace rankine
