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

  template <class T>
  RANKINE_FUNCTION Vector3<T> operator()(const Vector3<T>& x, const Vector3<T>& u) const {
    return madd(T(next_half), u, madd(T(last_half), u, x));
  }
};

/// Where each vector starts among a node's inputs. The node's divergence follows.
enum Input { old_position = 0, old_velocity = 3, new_velocity = 6 };

/// The vector that starts at place `first` of each corner's inputs.
template <class T, class Inputs, std::size_t N>
RANKINE_FUNCTION CornerVectors<T, N> vectors(const std::array<Inputs, N>& inputs, int first = 0) {
  CornerVectors<T, N> found;
  RANKINE_UNROLL
  for (std::size_t k = 0; k < N; ++k)
    found[k] = {inputs[k][first], inputs[k][first + 1], inputs[k][first + 2]};
  return found;
}

/// What a cell keeps of its last step.
template <class T>
struct Debt {
  T mass;
  T energy;  ///< Before that step's work.
  CellStress<T> stress;
};

/// A cell's forces in the last step, and their power on the velocities before it.
template <class T, std::size_t N>
struct LastForces {
  Modes<T, N> forces;
  T first_power;
};

/// Drifts the nodes, and takes the last step's work from the cells. Their forces are computed
/// again, to the same bits, from three stored numbers: that is cheaper than writing and reading 21.
template <std::size_t N>
struct PayWork {
  static constexpr int corners = N;
  static constexpr int inputs = 9;
  static constexpr bool gives = false;

  FieldView<Node, const Real3> position, last_velocity, velocity;
  FieldView<Cell, const Real> mass;
  FieldView<Cell, Real> energy, pressure, viscosity, damping;
  FieldView<Node, Real3> new_position;
  Drift drift;
  bool owed;

  RANKINE_FUNCTION std::array<Real, inputs> at(Node node) const {
    const Real3 x = position[node];
    const Real3 u = last_velocity[node];
    const Real3 v = velocity[node];
    return {x.x, x.y, x.z, u.x, u.y, u.z, v.x, v.y, v.z};
  }
  void prefetch(Node node) const {
    for (const auto* field : {&position, &last_velocity, &velocity})
      rankine::prefetch((*field)[node]);
  }

  RANKINE_FUNCTION void visit(Node node) const {
    new_position[node] = drift(position[node], velocity[node]);
  }

  template <class Cells, class T = typename Cells::Number>
  RANKINE_FUNCTION Debt<T> load(const Cells& cells) const {
    return {cells.load(mass),
            cells.load(energy),
            {cells.load(pressure), cells.load(viscosity), cells.load(damping)}};
  }

  template <class Cells, class T>
  RANKINE_FUNCTION LastForces<T, N> recall(const Cells& cells, const Debt<T>& debt) const {
    const auto nodes = cells.template inputs<6>(old_position);
    const auto shape = cell_geometry(vectors<T>(nodes));
    const auto motion = cell_motion(shape, to_modes(vectors<T>(nodes, old_velocity)));
    return {cell_forces(motion, debt.stress), own_power(motion, debt.stress)};
  }

  template <class T>
  RANKINE_FUNCTION T energy_after(const LastForces<T, N>& last, const Modes<T, N>& u,
                                  const Debt<T>& debt, const T& per_mass) const {
    const T both_powers = last.first_power + power(last.forces, u);
    return owed ? madd(T(-drift.last_half) * per_mass, both_powers, debt.energy) : debt.energy;
  }

  template <class Cells, class T>
  RANKINE_FUNCTION T operator()(const Cells& cells, const Debt<T>& debt) const {
    const LastForces<T, N> last = recall(cells, debt);
    const auto u = to_modes(vectors<T>(cells.template inputs<3>(new_velocity)));
    cells.store(energy, energy_after(last, u, debt, T(1) / debt.mass));
    return T(0);
  }
};

/// Does all that PayWork does, then finds this step's forces.
template <std::size_t N>
struct FindForces {
  static constexpr int corners = N;
  static constexpr int inputs = 10;
  static constexpr bool gives = true;

  PayWork<N> last;

  FieldView<Node, const Real> node_divergence;
  FieldView<Cell, const MaterialId> material;
  FieldView<Cell, Real> divergence;
  CellRules rules;

  RANKINE_FUNCTION std::array<Real, inputs> at(Node node) const {
    const auto n = last.at(node);
    return {n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8], node_divergence[node]};
  }
  void prefetch(Node node) const {
    last.prefetch(node);
    rankine::prefetch(node_divergence[node]);
  }
  RANKINE_FUNCTION void visit(Node node) const { last.visit(node); }

  template <class T, class Material>
  struct Loaded {
    Debt<T> debt;
    T divergence;
    Material material;  ///< As it was read: to convert it would be to wait for it.
  };

  template <class Cells>
  RANKINE_FUNCTION auto load(const Cells& cells) const {
    using Own = Loaded<typename Cells::Number, decltype(cells.load(material))>;
    return Own{last.load(cells), cells.load(divergence), cells.load(material)};
  }

  template <class Cells, class T, class Material>
  RANKINE_FUNCTION T operator()(Cells& cells, const Loaded<T, Material>& own) const {
    const T per_mass = T(1) / own.debt.mass;
    const LastForces<T, N> last_forces = last.recall(cells, own.debt);
    const auto nodes = cells.template inputs<4>(new_velocity);
    T at_nodes = nodes[0][3];
    RANKINE_UNROLL
    for (std::size_t k = 1; k < N; ++k) at_nodes = greater(nodes[k][3], at_nodes);
    const auto velocities = vectors<T>(nodes);
    const auto u = to_modes(velocities);
    const T energy = last.energy_after(last_forces, u, own.debt, per_mass);
    cells.store(last.energy, energy);

    cells.forget_inputs();
    auto midstep = vectors<T>(cells.template inputs<3>(old_position));

    RANKINE_UNROLL
    for (std::size_t k = 0; k < N; ++k) midstep[k] = last.drift(midstep[k], velocities[k]);
    const auto motion = cell_motion(cell_geometry(midstep), u);
    const CellState<T> before{
        static_cast<T>(own.material), own.debt.mass, per_mass, energy, own.divergence, at_nodes};
    const CellResponse<T> response = cell_response(motion, before, rules);
    cells.store(last.pressure, response.stress.pressure);
    cells.store(last.viscosity, response.stress.viscosity);
    cells.store(last.damping, response.stress.damping);
    cells.store(divergence, motion.divergence);

    const auto forces = to_corners(cell_forces(motion, response.stress));
    const T share = divergence_share(motion, before.mass);
    RANKINE_UNROLL
    for (int k = 0; k < corners; ++k) cells.give(k, {forces[k], share});
    return response.rate;
  }
};

struct UpdateNodes {
  AssemblyView forces;
  FieldView<Node, const Real> mass;
  FieldView<Node, const Real3> velocity;
  FieldView<Node, Real3> new_velocity;
  FieldView<Node, Real> divergence;
  Real dt;

  RANKINE_FUNCTION void operator()(Node node) const {
    const Real3 u = velocity[node];
    const Real per_mass = 1 / mass[node];
    const Real4 sum = forces.sum(node);

    new_velocity[node] = madd(dt * per_mass, sum.vector, u);
    divergence[node] = per_mass * sum.scalar;
  }
};

struct LargestRate {
  ArrayView<const Real> rates;
  RANKINE_FUNCTION void operator()(Index patch, Max<Real>& largest) const {
    largest.add(rates[patch]);
  }
};

}  // namespace rankine::fused
