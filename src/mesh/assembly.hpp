#pragma once

#include <string>

#include "mesh/connectivity.hpp"
#include "mesh/exchange/assembly_plan.hpp"
#include "mesh/exchange/halo.hpp"

namespace rankine {

/// A kernel captures this instead of an Assembly.
struct AssemblyView {
  ConnectivityView<Node, Index> node_terms;
  ArrayView<const Real4> terms;

  RANKINE_FUNCTION Real4 sum(Node node) const {
    Real4 total{};
    const Index last = node_terms.values.size() - 1;
    const Index end = node_terms.starts[node.index + 1];
    // Two terms are read at a time, so that their latencies overlap. Reading more would take more
    // registers, and so lower a GPU's occupancy.
    RANKINE_KEEP_ROLLED
    for (Index i = node_terms.starts[node.index]; i < end; i += 2) {
      const Index second_index = node_terms.values[lesser(i + 1, last)];
      const Real4 first = terms[node_terms.values[i]];
      const Real4 second = i + 1 < end ? terms[second_index] : Real4{};
      total += first;
      total += second;

      // The terms are scattered, so a CPU's hardware prefetcher cannot predict them.
      for (const Index ahead : {96, 97})
        prefetch(terms[node_terms.values[i + lesser(ahead, last - i)]]);
    }
    return total;
  }
};

/// An AssemblyPlan and its terms in a queue's memory.
class Assembly {
 public:
  Assembly(const Queue& queue, const Communicator& comm, const std::string& label,
           const AssemblyPlan& plan)
      : node_terms_(queue, label + "::node_terms", plan.node_terms),
        terms_(queue, label, plan.term_count),
        halo_(queue, comm, label, plan.halo) {}

  /// This rank's terms, followed by room for the other ranks'.
  const NumArray<Real4>& terms() const { return terms_; }

  /// The kernels that write the terms of shared nodes must be queued before `start`. Those that
  /// write the other terms need only be queued before the sums are taken.
  void start() { halo_.start(terms_); }
  void finish() { halo_.finish(terms_); }
  void exchange() { halo_.synchronize(terms_); }

  AssemblyView read() const { return {node_terms_.read(), terms_.read()}; }

  /// The bytes that are read to compute the sum at every node once.
  double bytes() const { return node_terms_.bytes() + terms_.bytes(); }

 private:
  Connectivity<Node, Index> node_terms_;
  NumArray<Real4> terms_;
  Halo<Real4> halo_;
};

}  // namespace rankine
