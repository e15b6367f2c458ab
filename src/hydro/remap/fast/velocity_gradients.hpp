#pragma once

#include "hydro/remap/fast/edge_fluxes.hpp"
#include "hydro/remap/node_transport.hpp"

namespace rankine::remap {

/// A node's VelocityProfile.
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
  FieldView<Node, Real> mass;
  /// It gets a one and the thermal energy. A batch that exchanges no mass gets two zeros, which are
  /// its final heat, and no gradients.
  FieldView<Node, Real2> heat;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& nodes) const {
    using Offset = Vector<T, D>;
    const T old_mass = nodes.load(mass);
    const CornerSums<T> corners = add_up_corners(nodes);
    nodes.store(mass, corners.mass);
    if (!corners.has_fluxes) return nodes.store_pairs(heat, T(0), T(0));
    nodes.store_pairs(heat, T(1), corners.thermal_energy);

    const auto path = paths.load<0, Path::size>(nodes);
    const Offset place = path.template vector<D>(Path::to);
    const Offset velocity = path.template vector<D>(Path::velocity);

    Slopes<T, D, D> slopes;
    const auto read_end = [&](const Batch<T>& entries) {
      return paths.gather<Path::to, 2 * D>(edges.other_end(entries));
    };
    edges.other_ends.for_each_entry<edge_group<D>>(nodes, read_end, [&](const auto& other) {
      slopes.add_neighbour(other.template vector<D>(Path::to) - place,
                           other.template vector<D>(Path::velocity) - velocity);
    });
    slopes.fit();

    VelocityLimiter<T, D> limiter(slopes, place - path.template vector<D>(Path::from), old_mass);
    edges.for_each<D, edge_group<D>>(nodes, paths, [&](const EdgeFlow<T, D>& flow) {
      limiter.add_edge(flow.other_place - place, flow.inward);
    });
    const auto profile = limiter.profile(velocity, corners.mass, corners.thermal_energy);
    gradients.store<GradientRecord<D>::size>(nodes, [&](int n) {
      return n < D ? profile.velocity[n] : profile.slopes[n / D - 1][n % D];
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
    T greatest_stored(0);
    const auto read = [&](const Batch<T>& entries) {
      const Batch<T> corners = mesh.node_corners.at(entries);
      const auto cell =
          acceptors.gather<0, 2>(corners.map([](Index corner) { return cell_of(corner); }));
      const T share =
          select(mesh.node_corners.is_present(entries), corners.gather([&](Index corner) {
            return mesh.share(cell_of(corner), place_in_cell(corner));
          }),
                 T(0));
      return std::array<T, 3>{share, cell[AcceptorRecord<G>::mass],
                              cell[AcceptorRecord<G>::thermal_energy]};
    };
    mesh.node_corners.template for_each_entry<NodeCorners::group>(
        nodes, read, [&](const auto& corner) {
          const auto& [share, flagged_mass, cell_thermal] = corner;
          new_mass = madd(share, Flagged<T>{flagged_mass}.value(), new_mass);
          greatest_stored = greater(flagged_mass, greatest_stored);
          thermal = madd(share, cell_thermal, thermal);
        });
    return {new_mass, thermal, any(greatest_stored > T(0))};
  }
};

}  // namespace rankine::remap
