// The remap of the nodes. Mass moves between two nodes along the edge that joins them, and carries
// the donor's velocity. The kinetic energy that this mixing removes becomes internal energy.
#pragma once

#include "hydro/remap/gather.hpp"

namespace rankine::remap {

/// A node's velocity after half of its move, and then the gradient of each of its components.
template <int D>
struct GradientRecord {
  static constexpr int velocity = 0, gradient = D, size = D + D * D;
};

template <Geometry G>
struct SumEdgeFluxes {
  static constexpr int width = corners_in<G> / 2;
  struct alignas(width * sizeof(Index)) Terms : std::array<Index, width> {};

  const Index* edge_terms;
  RecordView acceptors;
  Real* fluxes;

  RANKINE_FUNCTION void operator()(Index edge) const {
    const Terms terms = reinterpret_cast<const Terms*>(edge_terms)[edge];
    Real sum = 0;
    RANKINE_UNROLL
    for (int t = 0; t < width; ++t) {
      const Index term = terms[t];
      if (term == no_term) continue;
      const Real flux =
          (&acceptors.array(AcceptorRecord<G>::edge_fluxes / 2 + (term >> 2 & 1))[term >> 3]
                .first)[term >> 1 & 1];
      sum = madd(static_cast<Real>(1 - 2 * (term & 1)), flux, sum);
    }
    fluxes[edge] = sum;
  }
};

/// One edge at each of a batch of nodes.
template <class T, int D>
struct EdgeFlow {
  Batch<T> others;
  Vector<T, D> other_place;  ///< It is the other end's position after the move.
  T inward;                  ///< The mass that comes in along the edge.
};

/// The edges at a batch of nodes.
struct Edges {
  SliceView slices;
  const Index *other_ends, *numbers;
  const Real* fluxes;

  /// The other end of each entry's edge, or its own node if the entry is padding.
  template <class T>
  RANKINE_FUNCTION Batch<T> other_end(const Batch<T>& entries) const {
    return entries.look_up(other_ends);
  }

  template <class T>
  RANKINE_FUNCTION T inward_flux(const Batch<T>& entries) const {
    const T flux = flux_along(entries);
    return select(entries.load(numbers) < T(0), -flux, flux);
  }

  template <class T>
  RANKINE_FUNCTION T flux_along(const Batch<T>& entries) const {
    return entries.look_up(numbers).gather([&](Index edge) { return fluxes[std::abs(edge)]; });
  }

  /// Whether any mass moves to or from a batch of nodes.
  template <int D, class T>
  RANKINE_FUNCTION bool carry_mass(const Batch<T>& nodes) const {
    T largest(0);
    slices.for_each_entry<edge_group<D>>(
        nodes, [&](const Batch<T>& entries) { return flux_along(entries); },
        [&](const T& flux) { largest = greater(greater(flux, -flux), largest); });
    return any(largest > T(0));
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
    slices.for_each_entry<Group>(nodes, read, use);
  }
};

/// Finds each node's limited velocity gradient, its new mass and its thermal energy.
template <Geometry G>
struct FindGradients {
  static constexpr int D = dimension_of<G>;
  using Path = PathRecord<D>;

  MeshView<G> mesh;
  Edges edges;
  RecordView paths, acceptors, gradients;
  Real* mass;
  Real2* heat;  ///< Its second number gets the thermal energy.

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& nodes) const {
    using Offset = Vector<T, D>;
    T staying = nodes.load(mass);
    const T available = add_up_corners(nodes);
    if (!edges.carry_mass<D>(nodes))
      return gradients.store<GradientRecord<D>::size>(nodes, [](int) { return T(0); });

    const auto path = paths.load<0, Path::size>(nodes);
    const Offset place = path.template vector<D>(Path::to);
    const Offset velocity = path.template vector<D>(Path::velocity);
    const Offset half_move = (place - path.template vector<D>(Path::from)) * T(0.5);

    Slopes<T, D, D> slopes;
    const auto read_end = [&](const Batch<T>& entries) {
      return paths.gather<Path::to, 2 * D>(edges.other_end(entries));
    };
    edges.slices.for_each_entry<edge_group<D>>(nodes, read_end, [&](const auto& other) {
      slopes.add_neighbour(other.template vector<D>(Path::to) - place,
                           other.template vector<D>(Path::velocity) - velocity);
    });
    slopes.fit();

    // The limit holds at the midpoint of every edge, halfway through the move, and for the mean of
    // what stays. These are the moments of the mass that leaves.
    Offset first_moment = Offset::zero();
    std::array<Offset, D> second_moment;
    RANKINE_UNROLL
    for (int i = 0; i < D; ++i) second_moment[i] = Offset::zero();
    edges.for_each<D, edge_group<D>>(nodes, paths, [&](const EdgeFlow<T, D>& flow) {
      const Offset edge = flow.other_place - place;
      const Offset offset = add_scaled(T(0.5), edge, half_move);
      slopes.reach(offset * select(inner(edge, edge) > T(0), T(1), T(0)));
      const T leaving = greater(-flow.inward, T(0));
      staying = staying - leaving;
      first_moment = add_scaled(leaving, offset, first_moment);
      RANKINE_UNROLL
      for (int i = 0; i < D; ++i)
        second_moment[i] = add_scaled(leaving * offset[i], offset, second_moment[i]);
    });
    const T per_staying = T(1) / select(staying > T(0), staying, T(1));
    slopes.reach(first_moment * -per_staying);
    slopes.limit();

    // A slope holds kinetic energy that the node did not have. It may take half of the thermal
    // energy.
    T twice_energy(0);
    RANKINE_UNROLL
    for (int i = 0; i < D; ++i) {
      const T momentum = inner(slopes[i], first_moment);
      twice_energy =
          inner(slopes[i], Offset::of([&](int j) { return inner(second_moment[j], slopes[i]); }),
                madd(momentum * per_staying, momentum, twice_energy));
    }
    T scale = select(staying > T(0), T(1), T(0));
    if (const auto too_much = twice_energy > available; any(too_much))
      scale =
          select(too_much, scale * root(available / select(too_much, twice_energy, T(1))), scale);

    gradients.store<GradientRecord<D>::size>(nodes, [&](int n) {
      return n < D ? madd(scale, inner(slopes[n], half_move), velocity[n])
                   : scale * slopes[n / D - 1][n % D];
    });
  }

  /// Stores the node's shares of its cells' new masses and thermal energies, and returns the
  /// latter.
  template <class T>
  RANKINE_FUNCTION T add_up_corners(const Batch<T>& nodes) const {
    T new_mass(0);
    T thermal(0);
    const auto read = [&](const Batch<T>& entries) {
      const Batch<T> corners = mesh.corners_at(entries);
      const auto cell =
          acceptors.gather<0, 2>(corners.map([](Index corner) { return cell_of(corner); }));
      const T share =
          select(mesh.has_corner(entries),
                 corners.gather([&](Index corner) { return mesh.share(corner); }), T(0));
      return std::array<T, 3>{share, cell[AcceptorRecord<G>::mass],
                              cell[AcceptorRecord<G>::thermal_energy]};
    };
    mesh.corner_slices.template for_each_entry<corner_group>(nodes, read, [&](const auto& corner) {
      const auto& [share, cell_mass, cell_thermal] = corner;
      new_mass = madd(share, cell_mass, new_mass);
      thermal = madd(share, cell_thermal, thermal);
    });
    nodes.store(mass, new_mass);
    nodes.store(heat, T(0), thermal);
    return thermal;
  }
};

/// Moves each node to its new position, and finds its velocity there.
template <int D>
struct RemapMomentum {
  using Path = PathRecord<D>;
  using Gradient = GradientRecord<D>;

  Edges edges;
  RecordView paths, gradients;
  const Real* mass;
  Real3 *position, *velocity;
  /// The kinetic energy that the node has lost goes to its corners. A gain is shared by mass, and
  /// is the first number, per unit mass. A loss is taken by thermal energy, so that none turns
  /// negative, and is the second number, per unit thermal energy.
  Real2* heat;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& nodes) const {
    using Offset = Vector<T, D>;
    const auto path = paths.load<Path::to, 2 * D>(nodes);
    const Offset place = path.template vector<D>(Path::to);
    const Offset own = path.template vector<D>(Path::velocity);
    nodes.scatter(place.in_space(), [&](Index n, const Real3& value) { position[n] = value; });
    if (!edges.carry_mass<D>(nodes)) return nodes.store(heat, T(0), T(0));

    // The velocities are taken relative to the node's own, so that a uniform flow stays exactly
    // uniform.
    Offset momentum = Offset::zero();
    T twice_energy(0);
    edges.for_each<D, 1>(nodes, paths, [&](const EdgeFlow<T, D>& flow) {
      const T& inward = flow.inward;
      const auto donor =
          gradients.gather<0, Gradient::size>(nodes.replace_where_positive(inward, flow.others));
      const Offset to_middle = (flow.other_place - place) * select(inward > T(0), T(-0.5), T(0.5));
      const Offset carried = Offset::of([&](int i) {
        return inner(donor.template vector<D>(Gradient::gradient + D * i), to_middle,
                     donor[i] - own[i]);
      });
      momentum = add_scaled(inward, carried, momentum);
      twice_energy = madd(inward, inner(carried, carried), twice_energy);
    });
    const T per_mass = T(1) / nodes.load(mass);
    const Offset change = momentum * per_mass;
    nodes.scatter((own + change).in_space(),
                  [&](Index n, const Real3& value) { velocity[n] = value; });

    const T lost = T(0.5) * (twice_energy - inner(momentum, change));
    const T thermal = nodes.load(heat)[1];
    const auto cools = lost < T(0) && -lost < thermal;
    nodes.store(
        heat, select(cools, T(0), lost * per_mass),
        select(cools, select(cools, lost, per_mass) / select(cools, thermal, per_mass), T(0)));
  }
};

/// The heat that a batch of cells gets from its nodes, per unit mass and per unit thermal energy.
template <Geometry G, class T>
RANKINE_FUNCTION std::array<T, 2> heat_from_nodes(const MeshView<G>& mesh, const Real2* heat,
                                                  const Batch<T>& cells) {
  std::array<T, 2> sums{T(0), T(0)};
  RANKINE_UNROLL
  for (int k = 0; k < mesh.corners; ++k) {
    const auto at_node = mesh.nodes(cells, by_axes(k)).gather(heat);
    const T share = cells.gather([&](Index c) { return mesh.share(c * max_corners + k); });
    sums = {madd(share, at_node[0], sums[0]), madd(share, at_node[1], sums[1])};
  }
  return sums;
}

template <Geometry G>
struct AddHeat {
  MeshView<G> mesh;
  const Real2* heat;
  RecordView acceptors;
  Real* energy;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& cells) const {
    const auto [per_mass, per_thermal] = heat_from_nodes(mesh, heat, cells);
    const auto cell = acceptors.load<0, 2>(cells);
    const T specific_thermal =
        cell[AcceptorRecord<G>::thermal_energy] * (T(1) / cell[AcceptorRecord<G>::mass]);
    cells.store(energy, cells.load(energy) + madd(per_thermal, specific_thermal, per_mass));
  }
};

}  // namespace rankine::remap
