#pragma once

#include <any>
#include <cstdint>

#include "mesh/assembly.hpp"
#include "mesh/patch/plan/patch_list.hpp"
#include "mesh/patch/plan/thread_plan.hpp"

namespace rankine {

/// The parts of a PatchLayout that a CPU kernel captures.
struct LaneView {
  const Node* slot_nodes;
  const std::uint16_t* corner_slots;
  int most_slots;
  Index slot_count;
};

/// The parts of a ThreadPlan that a GPU kernel captures.
struct ThreadView {
  const Patch* patches;
  Index patch_count;
  const NodeLoad* loads;
  const TermRun* runs;
  const std::uint16_t* corner_rows;
  const std::uint16_t* corner_offsets;
  int stride;
  int row_count;
  int offset_count;
  std::size_t cell_count;
};

struct PatchOutput {
  Real4* slot_sums;
  Real* maxima;
};

/// A GPU team writes this many maxima, since merging them further would cost it another barrier.
inline constexpr int maxima_per_team = 16;

/// A mesh's patches in a queue's memory, with the results of the last pass over them.
class Patches {
 public:
  /// The mesh must outlive this object. Collective.
  Patches(const Queue& queue, const Mesh& mesh);

  Range all() const { return Range(patches_.size()); }
  /// The patches that have a node which another rank holds too.
  Range border() const { return Range(border_count_); }
  Range interior() const { return {border_count_, patches_.size()}; }

  /// The sum at each slot, as the terms of an assembly at the nodes.
  Assembly& sums() { return sums_; }
  /// Per-patch maxima of the kernel's result.
  const NumArray<Real>& maxima() const { return maxima_; }
  /// The bytes of indices that a pass over every patch reads.
  double bytes() const { return patches_.bytes() + array_bytes_; }

  // The rest is for patch_pass.
  const Queue& queue() const { return patches_.queue(); }
  int least_threads() const { return least_threads_; }
  ArrayView<const Patch> read() const { return patches_.read(); }
  const LaneView& for_lanes() const { return lanes_; }
  const ThreadView& for_threads() const { return threads_; }
  PatchOutput output() const { return {sums_.terms().data(), maxima_.data()}; }

 private:
  Patches(const Queue& queue, const Mesh& mesh, const PatchList& list);
  Patches(const Queue& queue, const Mesh& mesh, const PatchList& list, const ThreadPlan& plan);

  /// Copies values to the queue's memory, and keeps them for the life of this object.
  template <class T>
  const T* keep(const char* label, const HostArray<T>& values);

  Index border_count_;
  int least_threads_;
  NumArray<Patch> patches_;
  Assembly sums_;
  NumArray<Real> maxima_;
  std::vector<std::any> arrays_;
  double array_bytes_ = 0;
  // Only the view that the queue's back end uses is filled.
  LaneView lanes_{};
  ThreadView threads_{};
};

}  // namespace rankine
