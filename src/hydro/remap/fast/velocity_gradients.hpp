#pragma once

#include "hydro/remap/fast/edge_fluxes.hpp"

namespace rankine::remap {

/// A node's velocity after half of its move, and then the gradient of each of its components.
template <int D>
struct GradientRecord {
  static constexpr int velocity = 0, gradient = D, size = D + D * D;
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
  /// It gets a one and the thermal energy. A batch that exchanges no mass gets two zeros, which are
  /// its final heat, and no gradients.
  Real2* heat;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& nodes) const {
    using Offset = Vector<T, D>;
    const T old_mass = nodes.load(mass);
    T staying = old_mass;
    const CornerSums<T> corners = add_up_corners(nodes);
    nodes.store(mass, corners.mass);
    if (!corners.has_fluxes) return nodes.store(heat, T(0), T(0));
    nodes.store(heat, T(1), corners.thermal_energy);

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
    const T& available = corners.thermal_energy;
    // The slope fades once under a tenth of the node's mass stays, or its new mass is under a third
    // of the old, as where a heavy material leaves. It would magnify round-off in that rest.
    T scale = lesser(greater(lesser(T(10) * staying, T(3) * corners.mass) / old_mass, T(0)), T(1));
    if (const auto too_much = twice_energy > available; any(too_much))
      scale =
          select(too_much, scale * root(available / select(too_much, twice_energy, T(1))), scale);

    gradients.store<GradientRecord<D>::size>(nodes, [&](int n) {
      return n < D ? madd(scale, inner(slopes[n], half_move), velocity[n])
                   : scale * slopes[n / D - 1][n % D];
    });
  }

  /// The nodes' shares of their cells after the remap.
  template <class T>
  struct CornerSums {
    T mass;
    T thermal_energy;
    bool has_fluxes;  ///< Whether any edge of any of those cells carries mass.
  };

  template <class T>
  RANKINE_FUNCTION CornerSums<T> add_up_corners(const Batch<T>& nodes) const {
    T new_mass(0);
    T thermal(0);
    T greatest_signed_mass(0);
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
      const auto& [share, signed_mass, cell_thermal] = corner;
      new_mass = madd(share, magnitude(signed_mass), new_mass);
      greatest_signed_mass = greater(signed_mass, greatest_signed_mass);
      thermal = madd(share, cell_thermal, thermal);
    });
    return {new_mass, thermal, any(greatest_signed_mass > T(0))};
  }
};

}  // namespace rankine::remap
