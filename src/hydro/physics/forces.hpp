#pragma once

#include "hydro/physics/long_cells.hpp"

namespace rankine {

/// Together with the cell's motion, these four numbers determine its forces.
template <class T>
struct CellStress {
  T pressure;
  T viscosity;  ///< μ
  T damping;    ///< m ν/N², of the hourglass modes.
  T isotropy;   ///< f, the share of the viscosity that acts in all directions.
};

template <class T, std::size_t N>
struct CellForces {
  Modes<T, N> on_modes;  ///< Mode 0 is their mean. It is zero, except along the radius of a ring.
  T own_power;           ///< Their power on the velocities from which they were found.
  T divergence;          ///< tr E, which the limiter needs in the next cycle.
};

/// The rate at which the forces do work on nodes that have these velocities.
template <class T, std::size_t N>
RANKINE_FUNCTION T power(const Modes<T, N>& forces, const Modes<T, N>& velocities) {
  Vector3<T> sum{T(0), T(0), T(0)};
  RANKINE_UNROLL
  for (std::size_t m = 1; m < N; ++m) {
    const Vector3<T>& f = forces[m];
    const Vector3<T>& u = velocities[m];
    sum = {madd(f.x, u.x, sum.x), madd(f.y, u.y, sum.y), madd(f.z, u.z, sum.z)};
  }
  return N == 8 ? sum.x + sum.y + sum.z : sum.x + sum.y;
}

/// Takes out of a long cell's forces the part of the viscosity that would be unstable.
template <class T, std::size_t N>
RANKINE_FUNCTION void relieve_long_cell(const CellMotion<T, N>& cell, const CellStress<T>& stress,
                                        CellForces<T, N>& forces) {
  const auto is_long = stress.isotropy < T(1);
  if (!any(is_long)) [[likely]]
    return;
  const Matrix3<T> unresisted = unresisted_strain(cell, stress.isotropy);
  const Matrix3<T> relief = stress.viscosity * unresisted;
  Modes<T, N>& f = forces.on_modes;
  RANKINE_UNROLL
  for (std::size_t m = 1; m < N - 1; ++m) {
    const Vector3<T> less = apply_add<N>(relief, cell.b[m], f[m]);
    f[m] = {select(is_long, less.x, f[m].x), select(is_long, less.y, f[m].y),
            select(is_long, less.z, f[m].z)};
  }
  const T relieved = madd(cell.volume, contract<N>(relief, cell.strain), forces.own_power);
  forces.own_power = select(is_long, relieved, forces.own_power);
  forces.divergence = select(is_long, cell.divergence - trace(unresisted), cell.divergence);
}

/// The forces of the pressure, the viscosity and the hourglass control on the cell's corners.
template <class T, std::size_t N>
RANKINE_FUNCTION CellForces<T, N> cell_forces(const CellMotion<T, N>& cell,
                                              const CellStress<T>& stress) {
  Matrix3<T> sigma = madd(-stress.viscosity, cell.strain, Matrix3<T>::diagonal(stress.pressure));
  sigma = madd(-stress.damping * cell.per_volume, cell.hourglass_moment, sigma);

  CellForces<T, N> forces;
  Modes<T, N>& f = forces.on_modes;
  f[0] = {T(0), T(0), T(0)};
  RANKINE_UNROLL
  for (std::size_t m = 1; m < N; ++m) {
    if (is_hourglass_mode(m)) {
      f[m] = stress.damping * cell.hourglass_velocity[m];
      if (m < N - 1) f[m] = apply_add<N>(sigma, cell.b[m], f[m]);
    } else {
      f[m] = apply<N>(sigma, cell.b[m]);
    }
  }
  // The power is that of the pressure, minus the viscous heating and the hourglass heating.
  const T per_volume = madd(-stress.viscosity, contract<N>(cell.strain, cell.strain),
                            stress.pressure * cell.divergence);
  const T hourglass = trace(hourglass_outer(cell.hourglass_velocity, cell.hourglass_velocity));
  forces.own_power = madd(-stress.damping, hourglass, cell.volume * per_volume);
  forces.divergence = cell.divergence;

  // As a correction at the end, this rare case takes no registers from the common one.
  relieve_long_cell(cell, stress, forces);
  return forces;
}

/// The forces of a symmetric tensor that is positive in compression, and of any forces on the
/// hourglass modes. The latter are balanced, so that they do no work on a linear velocity field.
template <class T, std::size_t N>
RANKINE_FUNCTION CellForces<T, N> balanced_forces(const CellMotion<T, N>& cell,
                                                  const Modes<T, N>& x, const Matrix3<T>& tensor,
                                                  const Modes<T, N>& hourglass) {
  const Matrix3<T> sigma = madd(-cell.per_volume, hourglass_outer(hourglass, x), tensor);
  CellForces<T, N> forces;
  Modes<T, N>& f = forces.on_modes;
  f[0] = {T(0), T(0), T(0)};
  RANKINE_UNROLL
  for (std::size_t m = 1; m < N - 1; ++m) {
    f[m] = is_hourglass_mode(m) ? apply_add<N>(sigma, cell.b[m], hourglass[m])
                                : apply<N>(sigma, cell.b[m]);
  }
  f[N - 1] = {hourglass[N - 1].x, hourglass[N - 1].y, N == 8 ? hourglass[N - 1].z : T(0)};
  forces.own_power = madd(cell.volume, contract<N>(tensor, cell.strain),
                          -trace(hourglass_outer(hourglass, cell.hourglass_velocity)));
  forces.divergence = cell.divergence;
  return forces;
}

/// What a cell adds at each of its nodes towards the node's mass-weighted mean divergence.
template <std::size_t N, class T>
RANKINE_FUNCTION T divergence_share(const T& divergence, const T& mass) {
  return T(1.0 / N) * mass * divergence;
}

}  // namespace rankine
