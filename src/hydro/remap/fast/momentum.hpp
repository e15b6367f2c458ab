// The mass that moves along an edge carries the velocity of its donor node. The kinetic energy that
// this mixing removes becomes internal energy.
#pragma once

#include "hydro/remap/fast/velocity_gradients.hpp"
#include "mesh/group.hpp"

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
  const Real* mass;
  Real3 *position, *velocity;
  /// It first holds what FindGradients has left there.
  /// The kinetic energy that the node has lost goes to its corners. A gain is shared by mass, and
  /// is the first number, per unit mass. A loss is taken by thermal energy, so that none turns
  /// negative, and is the second number, per unit thermal energy.
  Real2* heat;
  Surplus surplus;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& nodes) const {
    using Offset = Vector<T, D>;
    const auto [exchanges_mass, thermal] = nodes.load(heat);
    const Offset place = paths.load<Path::to, D>(nodes).template vector<D>(Path::to);
    nodes.scatter(place.in_space(), [&](Index n, const Real3& value) { position[n] = value; });
    if (!any(exchanges_mass > T(0))) return;
    const Offset own = paths.load<Path::velocity, D>(nodes).template vector<D>(Path::velocity);

    // The velocities are taken relative to the node's own, so that a uniform flow stays exactly
    // uniform.
    Offset momentum = Offset::zero();
    T twice_energy(0);
    T arriving(0);
    edges.for_each<D, 1>(nodes, paths, [&](const EdgeFlow<T, D>& flow) {
      const T& inward = flow.inward;
      const auto donor =
          gradients.gather<0, Gradient::size>(nodes.replace_where_positive(inward, flow.others));
      const Offset to_middle = (flow.other_place - place) * select(inward > T(0), T(-0.5), T(0.5));
      const Offset carried = Offset::of([&](int i) {
        return inner(donor.template vector<D>(Gradient::gradient + D * i), to_middle,
                     donor[i] - own[i]);
      });
      arriving = arriving + greater(inward, T(0));
      momentum = add_scaled(inward, carried, momentum);
      twice_energy = madd(inward, inner(carried, carried), twice_energy);
    });
    const T kept = nodes.load(mass);
    const T passing = surplus.may_occur ? greater(arriving - kept, T(0)) : T(0);
    const T per_mass = T(1) / (kept + passing);
    const Offset change = momentum * per_mass;
    // In this form a node that exchanges nothing keeps the sign of a zero, as a skipped one does.
    nodes.scatter((own - (Offset::zero() - change)).in_space(),
                  [&](Index n, const Real3& value) { velocity[n] = value; });

    const T lost = T(0.5) * (twice_energy - inner(momentum, change));
    if (any(passing > T(0)))
      surplus.leave(nodes,
                    passing * madd(lost, per_mass, inner(change, add_scaled(T(0.5), change, own))));
    const T kept_loss = madd(-passing * per_mass, lost, lost);
    const auto cools = lost < T(0) && -kept_loss < thermal;
    nodes.store(
        heat, select(cools, T(0), lost * per_mass),
        select(cools, select(cools, kept_loss, per_mass) / select(cools, thermal, per_mass), T(0)));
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
        cell[AcceptorRecord<G>::thermal_energy] * (T(1) / magnitude(cell[AcceptorRecord<G>::mass]));
    cells.store(energy, cells.load(energy) + madd(per_thermal, specific_thermal, per_mass));
  }
};

}  // namespace rankine::remap
