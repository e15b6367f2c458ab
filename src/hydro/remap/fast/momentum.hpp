#pragma once

#include "hydro/remap/fast/velocity_gradients.hpp"

namespace rankine::remap {

/// Mass leaves through an open side with its node's old velocity. If more comes to that node than
/// it keeps, as when a heavy material leaves, its small rest would take all of that mass's
/// momentum. So the surplus leaves with the new velocity, and this counts the energy that it takes
/// along.
struct Surplus {
  bool may_occur;
  GroupView<Node> periodic_copies;
  ArrayView<double> energy_in;  ///< For each node that this rank owns.

  /// A batch may repeat a node, so all of it is read before any is written.
  template <class T>
  RANKINE_FUNCTION void leave(const Batch<T>& nodes, const T& energy) const {
    const auto is_counted = [&](Index n) {
      return n < energy_in.size() && !periodic_copies.contains(Node{n});
    };
    const T before = nodes.gather(
        [&](Index n) { return is_counted(n) ? static_cast<Real>(energy_in[n]) : Real(0); });
    nodes.scatter(Vector3<T>{before - energy, T(0), T(0)}, [&](Index n, const Real3& value) {
      if (is_counted(n)) energy_in[n] = value.x;
    });
  }
};

/// Moves each node to its new position, and finds its velocity there.
template <int D>
struct RemapMomentum {
  using Path = PathRecord<D>;
  using Gradient = GradientRecord<D>;

  Edges edges;
  RecordView paths, gradients;
  FieldView<Node, const Real> mass;
  FieldView<Node, Real3> position, velocity;
  FieldView<Node, Real2>
      heat;  ///< It holds what FindGradients has left there, and gets `node_heat`.
  Surplus surplus;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& nodes) const {
    using Offset = Vector<T, D>;
    const auto [exchanges_mass, thermal] = nodes.load_pairs(heat);
    const Offset place = paths.load<Path::to, D>(nodes).template vector<D>(Path::to);
    nodes.scatter(place.in_space(),
                  [&](Index n, const Real3& value) { position[Node{n}] = value; });
    if (!any(exchanges_mass > T(0))) return;
    const Offset own = paths.load<Path::velocity, D>(nodes).template vector<D>(Path::velocity);

    Mixing<T, D> mixing;
    edges.for_each<D, 1>(nodes, paths, [&](const EdgeFlow<T, D>& flow) {
      const auto record = gradients.gather<0, Gradient::size>(
          nodes.replace_where_positive(flow.inward, flow.others));
      VelocityProfile<T, D> donor;
      donor.velocity = record.template vector<D>(Gradient::velocity);
      RANKINE_UNROLL
      for (int i = 0; i < D; ++i)
        donor.slopes[i] = record.template vector<D>(Gradient::gradient + D * i);
      mixing.add_edge(flow.other_place - place, flow.inward, donor, own);
    });
    const T kept = nodes.load(mass);
    const T passing = surplus.may_occur ? greater(mixing.arriving - kept, T(0)) : T(0);
    const T per_mass = T(1) / (kept + passing);
    const Offset change = mixing.momentum * per_mass;
    // In this form a node that exchanges nothing keeps the sign of a zero, as a skipped one does.
    nodes.scatter((own - (Offset::zero() - change)).in_space(),
                  [&](Index n, const Real3& value) { velocity[Node{n}] = value; });

    const T lost = mixing.lost_energy(change);
    if (any(passing > T(0)))
      surplus.leave(nodes, passing * madd(lost, per_mass, dot(change, madd(T(0.5), change, own))));
    const auto shares = node_heat(lost, madd(-passing * per_mass, lost, lost), per_mass, thermal);
    nodes.store_pairs(heat, shares[0], shares[1]);
  }
};

/// The heat that a batch of cells gets from its nodes, per unit mass and per unit thermal energy.
template <Geometry G, class T>
RANKINE_FUNCTION std::array<T, 2> heat_from_nodes(const MeshView<G>& mesh,
                                                  const FieldView<Node, const Real2>& heat,
                                                  const Batch<T>& cells) {
  std::array<T, 2> sums{T(0), T(0)};
  RANKINE_UNROLL
  for (int k = 0; k < mesh.corners; ++k) {
    const auto at_node = mesh.nodes(cells, by_axes(k)).gather_pairs(heat);
    const T share = cells.gather([&](Index c) { return mesh.share(c, k); });
    sums = {madd(share, at_node[0], sums[0]), madd(share, at_node[1], sums[1])};
  }
  return sums;
}

template <Geometry G>
struct AddHeat {
  MeshView<G> mesh;
  FieldView<Node, const Real2> heat;
  RecordView acceptors;
  FieldView<Cell, Real> energy;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& cells) const {
    const auto [per_mass, per_thermal] = heat_from_nodes(mesh, heat, cells);
    const auto cell = acceptors.load<0, 2>(cells);
    const T specific_thermal = cell[AcceptorRecord<G>::thermal_energy] *
                               (T(1) / Flagged<T>{cell[AcceptorRecord<G>::mass]}.value());
    cells.store(energy, cells.load(energy) + madd(per_thermal, specific_thermal, per_mass));
  }
};

}  // namespace rankine::remap
