// Mass moves between two nodes along the edge that joins them.
#pragma once

#include <cstdlib>

#include "hydro/remap/fast/gather.hpp"
#include "hydro/remap/fast/node_edges.hpp"

namespace rankine::remap {

template <Geometry G>
struct SumEdgeFluxes {
  static constexpr int width = corners_in<G> / 2;
  static constexpr int first_pair = AcceptorRecord<G>::edge_fluxes / 2;
  struct alignas(width * sizeof(Index)) Terms : std::array<Index, width> {};

  ArrayView<const Index> edge_terms;
  RecordView acceptors;
  ArrayView<Real> fluxes;

  RANKINE_FUNCTION void operator()(Index edge) const {
    const Terms terms = reinterpret_cast<const Terms&>(edge_terms[width * edge]);
    Real sum = 0;
    RANKINE_UNROLL
    for (int t = 0; t < width; ++t) {
      const Index term = terms[t];
      if (term == no_term) continue;
      // In a plane there are only two fluxes, which are one pair.
      const int pair = G == Geometry::planar ? 0 : term >> 2 & 1;
      const Real2* const of_cell = &acceptors.array(first_pair + pair)[term >> 3];
      if (t == 0) prefetch(of_cell[gather_lead]);
      const Real flux = (&of_cell->first)[term >> 1 & 1];
      sum = madd(static_cast<Real>(1 - 2 * (term & 1)), flux, sum);
    }
    fluxes[edge] = sum;
  }
};

/// A node's edges are read in groups of this size, which divides their number in a regular mesh.
template <int D>
inline constexpr int edge_group = D == 2 ? 4 : 3;

/// One edge at each of a batch of nodes.
template <class T, int D>
struct EdgeFlow {
  Batch<T> others;
  Vector<T, D> other_place;  ///< It is the other end's position after the move.
  T inward;                  ///< The mass that comes in along the edge.
};

/// The edges at a batch of nodes.
struct Edges {
  ConnectivityView<Node, Index, batch_slice> other_ends;
  ArrayView<const Index> numbers;
  ArrayView<const Real> fluxes;

  /// The other end of each entry's edge, or its own node if the entry is padding.
  template <class T>
  RANKINE_FUNCTION Batch<T> other_end(const Batch<T>& entries) const {
    return entries.look_up(other_ends.values);
  }

  template <class T>
  RANKINE_FUNCTION T inward_flux(const Batch<T>& entries) const {
    const T flux =
        entries.look_up(numbers).gather([&](Index edge) { return fluxes[std::abs(edge)]; });
    return select(entries.load(numbers) < T(0), -flux, flux);
  }

  /// Calls `use(flow)` for each edge of a batch of nodes. It reads `Group` of them at once.
  template <int D, int Group, class T, class Use>
  RANKINE_FUNCTION void for_each(const Batch<T>& nodes, const RecordView& paths,
                                 const Use& use) const {
    const auto read = [&](const Batch<T>& entries) {
      constexpr int to = PathRecord<D>::to;
      const Batch<T> others = other_end(entries);
      return EdgeFlow<T, D>{others, paths.gather<to, D>(others).template vector<D>(to),
                            inward_flux(entries)};
    };
    other_ends.for_each_entry<Group>(nodes, read, use);
  }
};

}  // namespace rankine::remap
