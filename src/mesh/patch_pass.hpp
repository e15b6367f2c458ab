// A loop that reads nodes, computes cells and sums at nodes, one patch at a time, so that no value
// for a corner passes through main memory. The kernel is a PatchKernel, which patch/kernel.hpp
// defines.
#pragma once

#include <string>

#include "mesh/patch/cpu/patch_by_lanes.hpp"
#include "mesh/patch/gpu/patch_by_threads.hpp"

namespace rankine {
namespace detail {

template <class Kernel>
struct PatchPass {
  LaneView lanes;
  ThreadView threads;
  ArrayView<const Patch> patches;
  Kernel kernel;
  PatchOutput output;

  void operator()(const SerialTeam& team, Index p) const {
    run_by_lanes(team, lanes, patches[p], p, kernel, output);
  }
  template <class Member>
  RANKINE_FUNCTION void operator()(const ParallelTeam<Member>& team, Index p) const {
    run_by_threads<scratch_is_scarce>(team, threads, p, kernel, output);
  }
};

}  // namespace detail

/// Queues the kernel on the patches `which`. Each slot gets the sum of its corners' terms, in the
/// order of the cells.
template <KernelSize Size = KernelSize::large, class Kernel>
void patch_pass(const std::string& label, const Patches& patches, Range which,
                const Kernel& kernel) {
  const Queue& queue = patches.queue();
  const LaneView lanes = patches.for_lanes();
  const ThreadView view = patches.for_threads();
  const int threads = whole_waves(patches.least_threads());
  const std::size_t scratch = queue.on_device() ? ThreadScratch<Kernel, scratch_is_scarce>::bytes(
                                                      view.row_count, view.offset_count, threads)
                                                : lane_scratch_bytes<Kernel>(lanes);
  for_each_team<Size>(
      queue, label, which, {threads, scratch},
      detail::PatchPass<Kernel>{lanes, view, patches.read(), kernel, patches.output()});
}

}  // namespace rankine
