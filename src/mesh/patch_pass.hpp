// A loop that reads nodes, computes cells and sums at nodes, one patch at a time, without sending
// anything per corner through main memory. A kernel is written once, for any number type:
//
//     struct Kernel {
//       static constexpr int corners = 8;
//       static constexpr int inputs = 2;
//       std::array<Real4, inputs> at(Node node) const;  // What the cells need of a node.
//       void prefetch(Node node) const;                 // Asks for what `at` will read.
//       auto load(const Cells& cells) const;  // What they need of themselves.
//       Cells::Number operator()(Cells& cells, auto loaded) const;  // A measure, not negative.
//     };
//
// `cells` is one cell on a GPU and a vector of cells on the host. It has `load(field)`,
// `store(field, number)`, `corners(i)` for input i at each corner, and `give(k, term)` for what
// corner k adds at its node. A kernel that gives nothing returns void.
#pragma once

#include <string>

#include "mesh/patch_by_lanes.hpp"
#include "mesh/patch_by_threads.hpp"

namespace rankine {
namespace detail {

template <class Kernel>
struct PatchPass {
  PatchesView view;
  ArrayView<const Patch> patches;
  Kernel kernel;
  Real4* slot_sums;
  Real* patch_maxima;

  void operator()(const SerialTeam& team, Index p) const {
    run_by_lanes(team, view, patches[p], kernel, {slot_sums, patch_maxima, p});
  }

  template <class Member>
  RANKINE_FUNCTION void operator()(const ParallelTeam<Member>& team, Index p) const {
    run_by_threads(team, view, patches[p], kernel, {slot_sums, patch_maxima, p});
  }
};

}  // namespace detail

/// Queues the kernel on the patches `which`. Each slot of `slot_sums` gets the sum of its corners,
/// in the order of the cells; each patch gets the largest measure of its cells.
template <class Kernel>
void patch_pass(const std::string& label, const Patches& patches, Range which, const Kernel& kernel,
                Real4* slot_sums = nullptr, Real* patch_maxima = nullptr) {
  const PatchesView view = patches.read();
  const std::size_t scratch = patches.queue().on_device() ? ThreadScratch<Kernel>::bytes(view)
                                                          : lane_scratch_bytes<Kernel>(view);
  for_each_team(patches.queue(), label, which, {view.most_cells, scratch},
                detail::PatchPass<Kernel>{view, patches.all(), kernel, slot_sums, patch_maxima});
}

}  // namespace rankine
