// The kernels of the fused cycle. Between cycles the nodes stand at the middle of the last step,
// and the cells still owe that step's work.
#pragma once

#include "accel/reducers.hpp"
#include "hydro/cell_physics.hpp"
#include "hydro/problem.hpp"
#include "mesh/assembly.hpp"
#include "mesh/field.hpp"

namespace rankine::fused {

/// From the middle of the last step to its end, and on to the middle of this one. Two roundings,
/// as when the state is settled in between.
struct Drift {
  Real last_half;
  Real next_half;

  RANKINE_FUNCTION Real3 operator()(const Real3& x, const Real3& u) const {
    return madd(next_half, u, madd(last_half, u, x));
  }
};

template <class T, std::size_t N>
RANKINE_FUNCTION CornerVectors<T, N> vectors_of(const std::array<Vector4<T>, N>& records) {
  CornerVectors<T, N> vectors;
  RANKINE_UNROLL
  for (std::size_t k = 0; k < N; ++k) vectors[k] = records[k].vector;
  return vectors;
}

/// What a cell keeps of its last step.
template <class T>
struct Debt {
  T mass;
  T energy;  ///< Before that step's work.
  CellStress<T> stress;
};

/// Takes the last step's work from the cells. Their forces are computed again, to the same bits,
/// from three stored numbers: that is cheaper than writing and reading 21.
template <std::size_t N>
struct PayWork {
  static constexpr int corners = N;
  static constexpr int inputs = 3;
  enum Input { old_position, old_velocity, new_velocity };

  FieldView<Node, const Real3> position, last_velocity, velocity;
  FieldView<Cell, const Real> mass;
  FieldView<Cell, Real> energy, pressure, viscosity, damping;
  Real last_dt;

  RANKINE_FUNCTION std::array<Real4, inputs> at(Node node) const {
    return {{{position[node], 0}, {last_velocity[node], 0}, {velocity[node], 0}}};
  }

  void prefetch(Node node) const {
    for (const auto* field : {&position, &last_velocity, &velocity})
      rankine::prefetch((*field)[node]);
  }

  template <class Cells, class T = typename Cells::Number>
  RANKINE_FUNCTION Debt<T> load(const Cells& cells) const {
    return {cells.load(mass),
            cells.load(energy),
            {cells.load(pressure), cells.load(viscosity), cells.load(damping)}};
  }

  template <class Cells, class T>
  RANKINE_FUNCTION T energy_after(const Cells& cells, const Debt<T>& debt,
                                  const T& per_mass) const {
    const auto shape = cell_geometry(vectors_of(cells.corners(old_position)));
    const auto motion = cell_motion(shape, vectors_of(cells.corners(old_velocity)));
    const T before = own_power(motion, debt.stress);
    const auto forces = cell_forces(motion, debt.stress);
    const T after = power(forces, to_modes(vectors_of(cells.corners(new_velocity))));
    return madd(T(-last_dt / 2) * per_mass, before + after, debt.energy);
  }

  template <class Cells, class T>
  RANKINE_FUNCTION void operator()(const Cells& cells, const Debt<T>& debt) const {
    cells.store(energy, energy_after(cells, debt, T(1) / debt.mass));
  }
};

/// Pays the last step's work, if it is owed, then finds this step's forces.
template <std::size_t N>
struct FindForces {
  static constexpr int corners = N;
  static constexpr int inputs = 4;
  enum Input { velocity_and_divergence = 2, midstep };

  PayWork<N> last;
  bool work_owed;
  FieldView<Node, const Real> node_divergence;
  FieldView<Cell, const MaterialId> material;
  FieldView<Cell, Real> divergence;
  Drift drift;
  CellRules rules;

  RANKINE_FUNCTION std::array<Real4, inputs> at(Node node) const {
    const Real3 x = last.position[node];
    const Real3 u = last.velocity[node];
    return {{{x, 0}, {last.last_velocity[node], 0}, {u, node_divergence[node]}, {drift(x, u), 0}}};
  }

  void prefetch(Node node) const {
    last.prefetch(node);
    rankine::prefetch(node_divergence[node]);
  }

  template <class T>
  struct Loaded {
    Debt<T> debt;
    T material;
    T divergence;
  };

  template <class Cells, class T = typename Cells::Number>
  RANKINE_FUNCTION Loaded<T> load(const Cells& cells) const {
    return {last.load(cells), cells.load(material), cells.load(divergence)};
  }

  template <class Cells, class T>
  RANKINE_FUNCTION T operator()(Cells& cells, const Loaded<T>& own) const {
    const T mass = own.debt.mass;
    const T per_mass = T(1) / mass;
    const T energy = work_owed ? last.energy_after(cells, own.debt, per_mass) : own.debt.energy;
    cells.store(last.energy, energy);

    const auto shape = cell_geometry(vectors_of(cells.corners(midstep)));
    const auto& nodes = cells.corners(velocity_and_divergence);
    T at_nodes = nodes[0].scalar;
    RANKINE_UNROLL
    for (std::size_t k = 1; k < N; ++k) at_nodes = greater(nodes[k].scalar, at_nodes);
    const auto motion = cell_motion(shape, vectors_of(nodes));
    const CellState<T> before{own.material, mass, per_mass, energy, own.divergence, at_nodes};
    const CellResponse<T> response = cell_response(motion, before, rules);
    cells.store(last.pressure, response.stress.pressure);
    cells.store(last.viscosity, response.stress.viscosity);
    cells.store(last.damping, response.stress.damping);
    cells.store(divergence, motion.divergence);

    const auto forces = to_corners(cell_forces(motion, response.stress));
    RANKINE_UNROLL
    for (int k = 0; k < corners; ++k) cells.give(k, {forces[k], divergence_share(motion, mass)});
    return response.rate;
  }
};

/// Moves the nodes to the middle of this step, and accelerates them.
struct UpdateNodes {
  AssemblyView forces;
  FieldView<Node, const Real> mass;
  FieldView<Node, const Real3> velocity;
  FieldView<Node, Real3> position, new_velocity;
  FieldView<Node, Real> divergence;
  Drift drift;
  Real dt;

  RANKINE_FUNCTION void operator()(Node node) const {
    const Real3 u = velocity[node];
    const Real3 x = position[node];
    const Real per_mass = 1 / mass[node];
    const Real4 sum = forces.sum(node);
    position[node] = drift(x, u);
    new_velocity[node] = madd(dt * per_mass, sum.vector, u);
    divergence[node] = per_mass * sum.scalar;
  }
};

struct FinishDrift {
  FieldView<Node, const Real3> velocity;
  FieldView<Node, Real3> position;
  Real last_half;

  RANKINE_FUNCTION void operator()(Node node) const {
    position[node] = madd(last_half, velocity[node], position[node]);
  }
};

struct LargestRate {
  ArrayView<const Real> rates;
  RANKINE_FUNCTION void operator()(Index patch, Max<Real>& largest) const {
    largest.add(rates[patch]);
  }
};

}  // namespace rankine::fused
