#pragma once

#include <vector>

#include "accel/real4.hpp"
#include "mesh/exchange/halo_plan.hpp"
#include "mesh/lists.hpp"
#include "mesh/mesh.hpp"

namespace rankine {

/// The indices of each node's terms, in ascending order. Terms of nodes from `node_count` on are
/// left out.
Lists<Index> group_by_node(std::span<const Node> term_nodes, Index node_count);

/// A plan for summing terms at nodes, with bitwise identical results on any number of ranks.
///
/// Each rank fills its own terms. Ranks then exchange the terms of the nodes that they share, and
/// every rank that holds a node adds all of them: by rank, and within a rank in the order given. If
/// the terms are in the order of the cells, as corners and patch slots are, this order does not
/// depend on the number of ranks.
struct AssemblyPlan {
  /// This rank's term i belongs to `term_nodes[i]`. Collective.
  AssemblyPlan(const Mesh& mesh, std::span<const Node> term_nodes);

  /// Appends the other ranks' terms to this rank's, on the host.
  template <class T, class Allocator>
  void exchange(const Communicator& comm, std::vector<T, Allocator>& terms) const {
    terms.resize(term_count);
    halo.exchange(comm, terms);
  }

  Lists<Index> node_terms;  ///< The indices of each node's terms, in the order of summation.
  Index term_count = 0;     ///< The number of this rank's terms and of those that it receives.
  HaloPlan halo;

 private:
  void list_terms(const Mesh& mesh, std::span<const Node> term_nodes);
};

}  // namespace rankine
