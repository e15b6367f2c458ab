#include "mesh/patch/patches.hpp"

#include "accel/system/host_loops.hpp"
#include "accel/teams.hpp"
#include "mesh/patch/gpu/thread_scratch.hpp"

namespace rankine {
namespace {

/// A GPU stores a patch's sums in another order than a CPU, but adds them in the same order.
AssemblyPlan plan_for_threads(const Mesh& mesh, std::span<const Index> sum_of_slot) {
  AssemblyPlan plan(mesh, mesh.patches.slot_nodes);
  for (Index& term : plan.halo.sent) term = sum_of_slot[term];
  HostArray<Index>& terms = plan.node_terms.values;
  for_each_on_host("patches::order", Blocks(terms.size()), [&](Index t) {
    if (terms[t] < std::ssize(sum_of_slot)) terms[t] = sum_of_slot[terms[t]];
  });
  return plan;
}

}  // namespace

Patches::Patches(const Queue& queue, const Mesh& mesh) : Patches(queue, mesh, PatchList(mesh)) {}

Patches::Patches(const Queue& queue, const Mesh& mesh, const PatchList& list)
    : Patches(queue, mesh, list,
              queue.on_device()
                  ? ThreadPlan(mesh, list.patches, ScratchChunk<scratch_is_scarce>::per_term)
                  : ThreadPlan()) {}

Patches::Patches(const Queue& queue, const Mesh& mesh, const PatchList& list,
                 const ThreadPlan& plan)
    : border_count_(list.border_count),
      least_threads_(plan.threads),
      patches_(queue, "patches::list", list.patches),
      sums_(queue, mesh.comm, "patches::sums",
            queue.on_device() ? plan_for_threads(mesh, plan.sum_of_slot)
                              : AssemblyPlan(mesh, mesh.patches.slot_nodes)),
      maxima_(queue, "patches::maxima",
              patches_.size() * (queue.on_device() ? maxima_per_team : 1)) {
  if (queue.on_device()) {
    threads_ = {patches_.data(),
                patches_.size(),
                keep("patches::loads", plan.loads),
                keep("patches::runs", plan.runs),
                keep("patches::corner_rows", plan.corner_rows),
                keep("patches::corner_offsets", plan.corner_offsets),
                plan.stride,
                plan.row_count,
                plan.offset_count,
                mesh.corners.size()};
  } else {
    const PatchLayout& layout = mesh.patches;
    lanes_ = {layout.slot_nodes.data(), layout.corner_slots.data(), layout.most_slots,
              layout.first_slot.back()};
    array_bytes_ = static_cast<double>(std::span(layout.slot_nodes).size_bytes() +
                                       std::span(layout.corner_slots).size_bytes());
  }
}

template <class T>
const T* Patches::keep(const char* label, const HostArray<T>& values) {
  const NumArray<T> array(queue(), label, values);
  arrays_.emplace_back(array);
  array_bytes_ += array.bytes();
  return array.data();
}

}  // namespace rankine
