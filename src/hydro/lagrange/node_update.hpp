// Newton's second law at the nodes, which both cycles share.
#pragma once

#include "hydro/flops.hpp"
#include "hydro/state/state.hpp"
#include "mesh/assembly.hpp"

namespace rankine {

struct UpdateNodes {
  AssemblyView forces;
  FieldView<Node, const Real> mass;
  FieldView<Node, const Real3> velocity;
  FieldView<Node, Real3> new_velocity;
  FieldView<Node, Real> divergence;
  Real dt;
  Real3 gravity;

  RANKINE_FUNCTION void operator()(Node node) const {
    const Real3 u = velocity[node];
    const Real per_mass = 1 / mass[node];
    // The vector is the force on the node, and the scalar is its cells' mass times divergence.
    const Real4 sum = forces.sum(node);

    const Real3 pushed = madd(dt * per_mass, sum.vector, u);
    new_velocity[node] = gravity == Real3{} ? pushed : madd(dt, gravity, pushed);
    divergence[node] = per_mass * sum.scalar;
  }
};

/// Sums the forces at each node, and accelerates it. The boundary conditions come afterwards.
inline void update_nodes(const char* label, const State& state, const Assembly& forces, Real dt,
                         const Field<Node, Real3>& new_velocity) {
  for_each(Stage(state.queue, label,
                 forces.bytes() + 2 * new_velocity.bytes() + 2 * state.node_mass.bytes(),
                 flops::node_update * state.nodes().size()),
           state.nodes(),
           UpdateNodes{forces.read(), state.node_mass.read(), state.velocity.read(),
                       new_velocity.write(), state.node_divergence.write(), dt, state.gravity});
}

}  // namespace rankine
