// The physics of one cell, as pure functions of any number type. docs/scheme.md derives them and
// uses the same letters.
#pragma once

#include <limits>

#include "hydro/cell_geometry.hpp"
#include "hydro/eos.hpp"
#include "hydro/scheme.hpp"

namespace rankine {

/// A cell's shape and how it is changing.
template <class T, std::size_t N>
struct CellMotion : CellGeometry<T, N> {
  Modes<T, N> u;
  T per_volume;
  Matrix3<T> gradient;  ///< L, of the velocity.
  Matrix3<T> strain;    ///< D, its symmetric part.
  T divergence;
};

template <class T, std::size_t N>
RANKINE_FUNCTION CellMotion<T, N> cell_motion(const CornerVectors<T, N>& positions,
                                              const CornerVectors<T, N>& velocities) {
  const CellGeometry<T, N> shape = cell_geometry(positions);
  const Modes<T, N> u = to_modes(velocities);
  const T per_volume = T(1) / shape.volume;
  const Matrix3<T> gradient = per_volume * sum_of_outer<N - 2>(u, shape.b);
  return {shape, u, per_volume, gradient, symmetric_part(gradient), trace(gradient)};
}

/// What a cell brings from the cycle before.
template <class T>
struct CellState {
  T material;
  T mass;
  T per_mass;
  T energy;
  T divergence;
  T node_divergence;  ///< The largest at its corners.
};

/// With the cell's motion, these three numbers fix its forces.
template <class T>
struct CellStress {
  T pressure;
  T viscosity;  ///< μ
  T damping;    ///< κ, of the hourglass modes.
};

template <class T>
struct CellResponse {
  CellStress<T> stress;
  T rate;  ///< One over the longest stable step. Infinite if the cell has broken down.
};

/// What all cells share in one cycle.
struct CellRules {
  EosTable materials;
  Scheme scheme;
  Real per_cfl;
  Real dt;
};

/// ψ: 1 in a smooth compression, which needs no viscosity, and 0 in a shock. A cell is in a shock
/// when one of its nodes sees less than half of its own compression.
template <class T>
RANKINE_FUNCTION T smoothness(const CellState<T>& state, const T& noise) {
  const auto compressed = state.divergence < T(0);
  const T ratio = madd(T(4), state.node_divergence, T(-2) * state.divergence) /
                  select(compressed, state.divergence - noise, T(-1));
  return select(compressed, lesser(greater(ratio, T(0)), T(1)), T(0));
}

/// l: the cell's length along its strain.
template <class T>
RANKINE_FUNCTION T strain_length(const T& volume, const Matrix3<T>& strain, const Matrix3<T>& areas,
                                 const Matrix3<T>& extents) {
  const Matrix3<T> squared = strain * strain;
  const T across = contract_symmetric(squared, areas);
  const T along = contract_symmetric(squared, extents);
  const auto strained = across > T(0) && along > T(0);
  return root(volume * root(select(strained, along, T(1)) / select(strained, across, T(1))));
}

template <class T, std::size_t N>
RANKINE_FUNCTION CellResponse<T> cell_response(const CellMotion<T, N>& cell,
                                               const CellState<T>& state, const CellRules& rules) {
  const Scheme& scheme = rules.scheme;
  const T dt(rules.dt);

  // The pressure at the middle of the step, from a predicted energy.
  const T density = state.mass * cell.per_volume;
  const T v = cell.volume * state.per_mass;
  const auto start = rules.materials.at(state.material, density, v, state.energy);
  const T energy = madd(T(-0.5) * dt * start.pressure, cell.divergence * v, state.energy);
  const T pressure = rules.materials.at(state.material, density, v, energy).pressure;
  const T c_squared = greater(T(0), start.sound_speed_squared);
  const T c = root(c_squared);

  // Lengths. `areas` is G over its factor N²/4, and `extents` is H times it.
  constexpr double factor = N * N / 4.0;
  const Matrix3<T> areas = sum_of_outer<N - 2>(cell.b, cell.b);
  const Matrix3<T> extents = sum_of_outer<N - 1>(cell.x, cell.x);
  const T per_h = root(T(factor) * trace(areas)) * cell.per_volume;
  const T length = strain_length(cell.volume * T(1 / factor), cell.strain, areas, extents);

  // Viscosity, in compression only. The noise keeps round-off from choosing s and ψ at rest.
  const T noise = T(Scheme::noise) * c * per_h;
  const T strain_rate = root(contract_symmetric(cell.strain, cell.strain));
  const T compression = lesser(greater(-cell.divergence, T(0)), strain_rate);
  const T s = compression / select(compression > T(0), strain_rate + noise, T(1));
  const T jump = length * compression;
  const T w = s * madd(T(scheme.quadratic_viscosity), jump, T(scheme.linear_viscosity) * s * c);
  const T kept = madd(T(-scheme.limiter), smoothness(state, noise), T(1));
  const T viscosity = kept * density * length * w;

  // Hourglass control, capped at what one step can take out of a cell this distorted.
  constexpr int dimension = N == 8 ? 3 : 2;
  const T distortion = contract_symmetric(areas, extents) * cell.per_volume * cell.per_volume;
  const T cap = T(1) / (dt * greater(distortion - T(dimension - 1), T(1)));
  const T frequency = lesser(T(scheme.hourglass) * madd(T(6), jump, c) * per_h, cap);
  const T damping = T(1.0 / (N * N)) * state.mass * frequency;

  const T signals = (w + root(madd(w, w, c_squared))) * per_h * T(rules.per_cfl);
  const T rate = greater(T(Scheme::steps_per_strain) * strain_rate, signals);
  const T never(std::numeric_limits<Real>::infinity());
  return {{pressure, viscosity, damping}, select(cell.volume > T(0) && rate < never, rate, never)};
}

/// The forces of the cell on its modes. They sum to nothing, so momentum is conserved.
template <class T, std::size_t N>
RANKINE_FUNCTION Modes<T, N> cell_forces(const CellMotion<T, N>& cell,
                                         const CellStress<T>& stress) {
  // How far the velocity falls short of a linear field: -r.
  Modes<T, N> lag;
  RANKINE_UNROLL
  for (std::size_t m = 1; m < N; ++m) lag[m] = madd(cell.gradient, cell.x[m], -cell.u[m]);

  Matrix3<T> sigma = madd(-stress.viscosity, cell.strain, Matrix3<T>::diagonal(stress.pressure));
  sigma = madd(-stress.damping * cell.per_volume, sum_of_outer<N - 1>(lag, cell.x), sigma);

  Modes<T, N> forces;
  forces[0] = {T(0), T(0), T(0)};
  RANKINE_UNROLL
  for (std::size_t m = 1; m < N; ++m) {
    forces[m] = stress.damping * lag[m];
    if (m <= cell.shaping_modes) forces[m] = madd(sigma, cell.b[m], forces[m]);
  }
  return forces;
}

/// The rate at which the forces work on nodes of these velocities.
template <class T, std::size_t N>
RANKINE_FUNCTION T power(const Modes<T, N>& forces, const Modes<T, N>& velocities) {
  T sum = dot(forces[1], velocities[1]);
  RANKINE_UNROLL
  for (std::size_t m = 2; m < N; ++m) sum = sum + dot(forces[m], velocities[m]);
  return sum;
}

/// What a cell adds at each of its nodes towards their mass-weighted divergence.
template <class T, std::size_t N>
RANKINE_FUNCTION T divergence_share(const CellMotion<T, N>& cell, const T& mass) {
  return T(1.0 / N) * mass * cell.divergence;
}

}  // namespace rankine
