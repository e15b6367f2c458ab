// The loops of the plain remap, which plain_remap.cpp calls in turn.
#pragma once

#include "accel/reduce.hpp"
#include "hydro/physics/closure.hpp"
#include "hydro/remap/cell_transport.hpp"
#include "hydro/remap/mesh_view.hpp"
#include "hydro/remap/node_transport.hpp"
#include "hydro/state/state.hpp"
#include "mesh/topology.hpp"

namespace rankine::plain {

using remap::MeshView;
using remap::NodeVectors;

/// What a cell carries: its mass, and then its internal energy.
using Amounts = std::array<Real, 2>;

/// What leaves a cell through each side, and its volume afterwards.
struct Fluxes {
  std::array<Amounts, max_sides> leaving;
  Real new_volume;
};

/// A cell after the remap, as its nodes need it.
template <Geometry G>
struct Acceptor {
  Real mass;
  Real thermal_energy;
  std::array<Real, remap::edge_flux_count<G>> edge_fluxes;
};

template <Geometry G>
using Profile = remap::VelocityProfile<Real, dimension_of<G>>;

struct MovingNodes {
  Field<Node, Real3> from, to, velocity;
};

inline void copy_nodes(const State& state, const NodeVectors& target, const MovingNodes& nodes) {
  copy_own(state.position, nodes.from);
  copy_own(state.velocity, nodes.velocity);
  const auto to = nodes.to.write();
  for_each(
      state.queue, "plain::target", state.nodes(),
      KOKKOS_LAMBDA(Node node) { to[node] = target[node]; });
}

template <Geometry G>
RANKINE_FUNCTION remap::SweepingCell<G, Real> sweeping(const MeshView<G>& mesh,
                                                       const NodeVectors& from,
                                                       const NodeVectors& to, Cell cell) {
  return remap::SweepingCell<G, Real>([&](unsigned axes) {
    const Node node{mesh.node(cell.index, axes)};
    return std::array<Vector<Real, dimension_of<G>>, 2>{in_dimension<dimension_of<G>>(from[node]),
                                                        in_dimension<dimension_of<G>>(to[node])};
  });
}

template <Geometry G>
void find_densities(const MeshView<G>& mesh, const State& state, const MovingNodes& nodes,
                    const Field<Cell, Amounts>& found) {
  const auto x = nodes.from.read();
  const auto mass = state.mass.read();
  const auto energy = state.energy.read();
  const auto densities = found.write();
  for_each(
      Stage(state.queue, "plain::densities"), state.cells(), KOKKOS_LAMBDA(Cell c) {
        const Real density = mass[c] / sweeping(mesh, x, x, c).volume();
        densities[c] = {density, density * energy[c]};
      });
}

/// Returns the largest share of its volume that any of this rank's cells loses.
template <Geometry G>
Max<Real> find_fluxes(const MeshView<G>& mesh, const State& state, const MovingNodes& nodes,
                      const Field<Cell, Amounts>& of_cells, const Field<Cell, Fluxes>& found) {
  const Stage stage(state.queue, "plain::fluxes");
  const auto from = nodes.from.read();
  const auto to = nodes.to.read();
  const auto densities = of_cells.read();
  const auto fluxes = found.write();
  return reduce<Max<Real>>(
      state.queue, "plain::fluxes", state.cells(), KOKKOS_LAMBDA(Cell c, Max<Real> & loss) {
        const auto cell = sweeping(mesh, from, to, c);
        const remap::Outflow<G, Real> outflow(
            cell, [&](int side) { return mesh.across[side][c.index] < 0; });
        loss.add(outflow.lost_share());

        // Beyond a wall there is the cell's mirror image.
        remap::Slopes<Real, dimension_of<G>, 2> slopes;
        for (int side = 0; side < mesh.sides; ++side) {
          const Index across = mesh.across[side][c.index];
          const Cell other = across < 0 ? c : Cell{cell_of(across)};
          slopes.add_neighbour(across < 0
                                   ? cell.to_mirror_image(side)
                                   : sweeping(mesh, from, to, other).centre() - cell.centre(),
                               Amounts{densities[other][0] - densities[c][0],
                                       densities[other][1] - densities[c][1]});
        }
        slopes.fit();
        outflow.limit(slopes, cell, densities[c][0]);

        fluxes[c].new_volume = outflow.new_volume;
        for (int side = 0; side < mesh.sides; ++side) {
          for (int i = 0; i < 2; ++i)
            fluxes[c].leaving[side][i] = outflow.flux(cell, side, densities[c][i], slopes[i]);
        }
      });
}

template <Geometry G>
void gather_cells(const MeshView<G>& mesh, const State& state, const MovingNodes& nodes,
                  const Field<Cell, Fluxes>& of_cells, const Field<Cell, Acceptor<G>>& found) {
  const auto x = nodes.to.read();
  const auto fluxes = of_cells.read();
  const auto material = state.material.read();
  const auto equations = state.materials.read();
  const auto mass = state.mass.write();
  const auto energy = state.energy.write();
  const auto acceptors = found.write();
  for_each(
      Stage(state.queue, "plain::gather"), state.cells(), KOKKOS_LAMBDA(Cell c) {
        Amounts total{mass[c], mass[c] * energy[c]};
        Acceptor<G> acceptor{};
        for (int side = 0; side < mesh.sides; ++side) {
          const Index across = mesh.across[side][c.index];
          if (across < 0) continue;
          const Amounts& entering = fluxes[Cell{cell_of(across)}].leaving[place_in_cell(across)];
          const Amounts& leaving = fluxes[c].leaving[side];
          for (int i = 0; i < 2; ++i) total[i] += entering[i] - leaving[i];
          const auto radius = [&](unsigned axes) { return x[Node{mesh.node(c.index, axes)}].x; };
          remap::spread_along_edges<G>(
              side, entering[0] - leaving[0],
              [&](unsigned axes) { return mesh.share(c.index, by_axes(axes)); },
              [&](unsigned axes) { return remap::share_of_side(side, axes, radius); },
              acceptor.edge_fluxes);
        }
        mass[c] = acceptor.mass = total[0];
        energy[c] = total[1] / total[0];
        acceptor.thermal_energy =
            thermal_energy(equations[material[c]].p_inf, total[1], fluxes[c].new_volume);
        acceptors[c] = acceptor;
      });
}

/// The mass that comes to a node from the other end of an edge, in all cells of that edge.
template <Geometry G>
RANKINE_FUNCTION Real inward_flux(const MeshView<G>& mesh,
                                  const FieldView<Cell, const Acceptor<G>>& acceptors, Node node,
                                  Node other) {
  Real inward = 0;
  mesh.node_corners.for_each(node, [&](Index corner) {
    const Cell cell{cell_of(corner)};
    const auto axes = static_cast<int>(by_axes(place_in_cell(corner)));
    for (int axis = 0; axis < dimension_of<G>; ++axis) {
      if (mesh.node(cell.index, axes ^ 1 << axis) != other.index) continue;
      const Real upwards = acceptors[cell].edge_fluxes[remap::edge_flux_of(G, axes, axis)];
      inward += (axes >> axis & 1) != 0 ? upwards : -upwards;
    }
  });
  return inward;
}

/// A node's share of its cells' mass and thermal energy.
template <Geometry G>
RANKINE_FUNCTION Amounts node_amounts(const MeshView<G>& mesh,
                                      const FieldView<Cell, const Acceptor<G>>& acceptors,
                                      Node node) {
  Amounts sum{};
  mesh.node_corners.for_each(node, [&](Index corner) {
    const Acceptor<G>& cell = acceptors[Cell{cell_of(corner)}];
    const Real share = mesh.share(cell_of(corner), place_in_cell(corner));
    sum = {madd(share, cell.mass, sum[0]), madd(share, cell.thermal_energy, sum[1])};
  });
  return sum;
}

template <Geometry G>
void find_profiles(const MeshView<G>& mesh, const ConnectivityView<Node, Node>& edges,
                   const State& state, const MovingNodes& nodes,
                   const Field<Cell, Acceptor<G>>& of_cells, const Field<Node, Profile<G>>& found) {
  constexpr int D = dimension_of<G>;
  const auto from = nodes.from.read();
  const auto x = nodes.to.read();
  const auto u = nodes.velocity.read();
  const auto acceptors = of_cells.read();
  const auto mass = state.node_mass.write();
  const auto profiles = found.write();
  for_each(
      Stage(state.queue, "plain::profiles"), state.nodes(), KOKKOS_LAMBDA(Node node) {
        remap::Slopes<Real, D, D> slopes;
        for (const Node other : edges[node])
          slopes.add_neighbour(in_dimension<D>(x[other] - x[node]), u[other] - u[node]);
        slopes.fit();

        remap::VelocityLimiter<Real, D> limiter(slopes, in_dimension<D>(x[node] - from[node]),
                                                mass[node]);
        for (const Node other : edges[node])
          limiter.add_edge(in_dimension<D>(x[other] - x[node]),
                           inward_flux(mesh, acceptors, node, other));
        const Amounts held = node_amounts(mesh, acceptors, node);
        profiles[node] = limiter.profile(in_dimension<D>(u[node]), held[0], held[1]);
        mass[node] = held[0];
      });
}

template <Geometry G>
void mix_momentum(const MeshView<G>& mesh, const ConnectivityView<Node, Node>& edges,
                  const State& state, const MovingNodes& nodes,
                  const Field<Cell, Acceptor<G>>& of_cells, const Field<Node, Profile<G>>& of_nodes,
                  const Field<Node, Real2>& found) {
  constexpr int D = dimension_of<G>;
  const auto x = nodes.to.read();
  const auto acceptors = of_cells.read();
  const auto profiles = of_nodes.read();
  const auto u = nodes.velocity.write();
  const auto heat = found.write();
  for_each(
      Stage(state.queue, "plain::momentum"), state.nodes(), KOKKOS_LAMBDA(Node node) {
        remap::Mixing<Real, D> mixing;
        for (const Node other : edges[node]) {
          const Real inward = inward_flux(mesh, acceptors, node, other);
          mixing.add_edge(in_dimension<D>(x[other] - x[node]), inward,
                          profiles[inward > 0 ? other : node], in_dimension<D>(u[node]));
        }
        const Amounts held = node_amounts(mesh, acceptors, node);
        const Vector<Real, D> change = mixing.momentum * (1 / held[0]);
        u[node] += change.in_space();
        const Real lost = mixing.lost_energy(change);
        const std::array<Real, 2> shares = remap::node_heat(lost, lost, 1 / held[0], held[1]);
        heat[node] = {shares[0], shares[1]};
      });
}

template <Geometry G>
void add_heat(const MeshView<G>& mesh, const State& state, const Field<Cell, Acceptor<G>>& of_cells,
              const Field<Node, Real2>& of_nodes) {
  const auto acceptors = of_cells.read();
  const auto heat = of_nodes.read();
  const auto energy = state.energy.write();
  for_each(
      Stage(state.queue, "plain::heat"), state.cells(), KOKKOS_LAMBDA(Cell c) {
        const Real specific_thermal = acceptors[c].thermal_energy / acceptors[c].mass;
        for (int k = 0; k < mesh.corners; ++k) {
          const Real2 given = heat[mesh.corner_nodes(c, k)];
          energy[c] += mesh.share(c.index, k) * (given.first + given.second * specific_thermal);
        }
      });
}

}  // namespace rankine::plain
