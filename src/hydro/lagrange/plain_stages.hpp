// The loops of the plain cycle, which hydro/plain_cycle.cpp calls in turn.
#pragma once

#include "accel/reduce.hpp"
#include "hydro/flops.hpp"
#include "hydro/models/fluid.hpp"
#include "mesh/cell_tables.hpp"

namespace rankine::plain {

using Vectors = Field<Node, Real3>;

/// to = from + dt velocity
inline void drift(const Vectors& from, const Vectors& velocity, Real dt, const Vectors& to) {
  const auto x = from.read();
  const auto u = velocity.read();
  const auto moved = to.write();
  for_each(
      Stage(to.queue(), "plain::drift", 3 * to.bytes()), ItemRange<Node>{to.size()},
      KOKKOS_LAMBDA(Node node) { moved[node] = madd(dt, u[node], x[node]); });
}

/// Gives a model the values of one cell in its own fields.
struct OneCell {
  using Number = Real;
  Cell cell;

  template <class T>
  RANKINE_FUNCTION Real load(const FieldView<Cell, T>& field) const {
    return field[cell];
  }
  RANKINE_FUNCTION void store(const FieldView<Cell, Real>& field, Real value) const {
    field[cell] = value;
  }
  template <class... Fields>
  RANKINE_FUNCTION void expect(const Fields&...) const {}
};

/// Fills each corner's force and share of the divergence, and returns the largest step rate.
template <class Model>
Real find_forces(const State& state, const CornerNodes& nodes, const Vectors& midstep, Real dt,
                 const NumArray<Real4>& corner_terms) {
  constexpr std::size_t N = Model::corners;
  const Stage stage(state.queue, "plain::forces",
                    nodes.bytes() + 2 * midstep.bytes() + state.node_divergence.bytes() +
                        state.mass.bytes() + state.energy.bytes() + 2 * state.divergence.bytes() +
                        state.material.bytes() + corner_terms.bytes() + Model::bytes(state),
                    (Model::cell_flops + weight_flops<Model>(state)) * state.cells().size());
  const Model model(state, dt);
  const auto x = midstep.read();
  const auto u = state.velocity.read();
  const auto node_divergence = state.node_divergence.read();
  const auto material = state.material.read();
  const auto mass = state.mass.read();
  const auto energy = state.energy.read();
  const auto divergence = state.divergence.write();
  const auto terms = corner_terms.write();
  const auto largest = reduce<Max<Real>>(
      state.queue, "plain::forces", state.cells(), KOKKOS_LAMBDA(Cell c, Max<Real> & rate) {
        const Real at_nodes = weakest_divergence<N>(
            divergence[c], [&](int k) { return node_divergence[nodes(c, k)]; });
        const CellState<Real> at_start{static_cast<Real>(material[c]),
                                       mass[c],
                                       1 / mass[c],
                                       energy[c],
                                       divergence[c],
                                       at_nodes};
        const OneCell cell{c};
        const auto read_x = [&] { return nodes.gather<N>(x, c); };
        const auto read_u = [&] { return nodes.gather<N>(u, c); };
        auto found =
            model.update(cell, model.read_cells(cell), read_x(), to_modes(read_u()), at_start);
        model.add_weight(cell, read_x, read_u, mass[c], found.forces);
        const auto forces = to_corners(found.forces.on_modes);
        RANKINE_UNROLL
        for (std::size_t k = 0; k < N; ++k)
          terms(c.index * N + k) = {forces[k], found.divergence_shares[k]};
        divergence[c] = found.forces.divergence;
        rate.add(found.response.step_rate);
      });
  return largest.value();
}

/// Lowers each cell's internal energy by the work that its corner forces did on the nodes.
template <std::size_t N>
void update_energy(const State& state, const CornerNodes& nodes,
                   const NumArray<Real4>& corner_terms, const Vectors& new_velocity, Real dt) {
  const auto terms = corner_terms.read();
  const auto u = state.velocity.read();
  const auto u_new = new_velocity.read();
  const auto mass = state.mass.read();
  const auto energy = state.energy.write();
  for_each(
      Stage(
          state.queue, "plain::energy",
          nodes.bytes() + corner_terms.bytes() + 2 * new_velocity.bytes() + 3 * state.mass.bytes()),
      state.cells(), KOKKOS_LAMBDA(Cell c) {
        Real power = 0;
        for (std::size_t k = 0; k < N; ++k) {
          const Node node = nodes(c, static_cast<int>(k));
          power =
              dot_add(terms(c.index * N + k).vector, Real(0.5) * (u[node] + u_new[node]), power);
        }
        energy[c] -= dt * power / mass[c];
      });
}

}  // namespace rankine::plain
