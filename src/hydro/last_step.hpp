// A cell can pay for a step's work only once the nodes have their new velocities, which is in the
// next pass over the cells. These are the two ways to carry its forces there. Both give the same
// bits. Each also gives the first of a node's inputs to the kernels of fused_kernels.hpp.
#pragma once

#include "hydro/cell_physics.hpp"
#include "hydro/flops.hpp"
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

/// The vector that starts at place `first` of each corner's inputs.
template <class T, class Inputs, std::size_t N>
RANKINE_FUNCTION CornerVectors<T, N> vectors(const std::array<Inputs, N>& inputs, int first = 0) {
  CornerVectors<T, N> found;
  RANKINE_UNROLL
  for (std::size_t k = 0; k < N; ++k)
    found[k] = {inputs[k][first], inputs[k][first + 1], inputs[k][first + 2]};
  return found;
}

/// A cell's forces in the last step, and their power on the velocities before it.
template <class T, std::size_t N>
struct LastForces {
  Modes<T, N> forces;
  T first_power;
};

/// Keeps four numbers for each cell, and computes the forces again. For a GPU, which has
/// arithmetic to spare.
template <std::size_t N>
struct Recomputed {
  static constexpr int corners = N;
  static constexpr int inputs = 6;  // The position and the velocity of the last step.
  static constexpr int kept_numbers = 4;
  static constexpr double cell_flops = flops::recomputing_cell<N>;

  FieldView<Node, const Real3> last_velocity;
  Real* kept;

  RANKINE_FUNCTION std::array<Real, inputs> at(Node node, const Real3& x, const Real3&,
                                               Drift) const {
    const Real3& u = last_velocity[node];
    return {x.x, x.y, x.z, u.x, u.y, u.z};
  }
  void prefetch(Node node) const { rankine::prefetch(last_velocity[node]); }

  template <class Cells, class T = typename Cells::Number>
  RANKINE_FUNCTION CellStress<T> load(const Cells& cells) const {
    const auto numbers = cells.template recall<kept_numbers>(kept);
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
  }

  template <class Cells, class T>
  RANKINE_FUNCTION LastForces<T, N> forces(const Cells& cells, const CellStress<T>& stress) const {
    const auto nodes = cells.template inputs<6>(0);
    const auto shape = cell_geometry(vectors<T>(nodes));
    const auto motion = cell_motion(shape, to_modes(vectors<T>(nodes, 3)));
    const Matrix3<T> viscous = viscous_strain(motion, stress.isotropy);
    return {cell_forces(motion, viscous, stress), own_power(motion, viscous, stress)};
  }

  template <class Cells, class T>
  RANKINE_FUNCTION static CornerVectors<T, N> midstep(const Cells& cells,
                                                      const CornerVectors<T, N>& u, Drift drift) {
    cells.forget_inputs();
    CornerVectors<T, N> x = vectors<T>(cells.template inputs<3>(0));
    RANKINE_UNROLL
    for (std::size_t k = 0; k < N; ++k) x[k] = drift(x[k], u[k]);
    return x;
  }

  template <class Cells, class T>
  RANKINE_FUNCTION void keep(const Cells& cells, const CellStress<T>& stress, const Modes<T, N>&,
                             const T&) const {
    cells.keep(kept, std::array<T, kept_numbers>{stress.pressure, stress.viscosity, stress.damping,
                                                 stress.isotropy});
  }
};

/// Keeps the forces themselves: two fifths less arithmetic, for twice the traffic. For a CPU.
template <std::size_t N>
struct Stored {
  static constexpr int corners = N;
  static constexpr int inputs = 3;  // The position at the middle of this step.
  static constexpr int kept_numbers = 3 * (N - 1) + 1;
  static constexpr double cell_flops = flops::storing_cell<N>;

  FieldView<Node, const Real3> last_velocity;
  Real* kept;

  RANKINE_FUNCTION std::array<Real, inputs> at(Node, const Real3& x, const Real3& u,
                                               Drift drift) const {
    const Real3 moved = drift(x, u);
    return {moved.x, moved.y, moved.z};
  }
  void prefetch(Node) const {}

  /// The forces are too many to load ahead.
  struct Nothing {};
  template <class Cells>
  RANKINE_FUNCTION Nothing load(const Cells&) const {
    return {};
  }

  template <class Cells, class T = typename Cells::Number>
  RANKINE_FUNCTION LastForces<T, N> forces(const Cells& cells, Nothing) const {
    const auto numbers = cells.template recall<kept_numbers>(kept);
    LastForces<T, N> last;
    last.first_power = numbers[0];
    RANKINE_UNROLL
    for (std::size_t m = 1; m < N; ++m)
      last.forces[m] = {numbers[3 * m - 2], numbers[3 * m - 1], numbers[3 * m]};
    return last;
  }

  template <class Cells, class T>
  RANKINE_FUNCTION static CornerVectors<T, N> midstep(const Cells& cells,
                                                      const CornerVectors<T, N>&, Drift) {
    return vectors<T>(cells.template inputs<3>(0));
  }

  template <class Cells, class T>
  RANKINE_FUNCTION void keep(const Cells& cells, const CellStress<T>&, const Modes<T, N>& forces,
                             const T& first_power) const {
    std::array<T, kept_numbers> numbers;
    numbers[0] = first_power;
    RANKINE_UNROLL
    for (int n = 1; n < kept_numbers; ++n) numbers[n] = forces[(n + 2) / 3][(n + 2) % 3];
    cells.keep(kept, numbers);
  }
};

}  // namespace rankine::fused
