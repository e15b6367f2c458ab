// Hourglass control damps the motions of the corners that change no strain, and that therefore meet
// neither pressure nor viscosity.
#pragma once

#include "hydro/physics/lengths.hpp"
#include "hydro/physics/scheme.hpp"

namespace rankine {

/// The speed at which a fluid's hourglass modes are damped. That of sound would stop the slow flow
/// of a stiff liquid, so it follows the differences of velocity across the cell. `gravity` is the
/// size of the acceleration that the boundaries support.
template <class T, std::size_t N>
RANKINE_FUNCTION T damping_speed(const CellMotion<T, N>& cell, const CellLengths<T>& lengths,
                                 const T& sound_speed, Real gravity) {
  // With tr H/(d h) as the length, a shock on long cells is damped enough to stay plane.
  const T length =
      T(4.0 / (N * N * dimension_with<N>)) * trace(cell.extents) * lengths.per_thickness;
  const T hourglass =
      T(4.0 / (N * N)) * trace(hourglass_outer(cell.hourglass_velocity, cell.hourglass_velocity));
  T squared = T(Scheme::damping_per_flow_speed * Scheme::damping_per_flow_speed) *
              madd(length * length, cell.gradient_squared, hourglass);
  if (gravity > 0)
    squared = squared +
              T(Scheme::damping_per_gravity_speed * Scheme::damping_per_gravity_speed * gravity) /
                  lengths.per_thickness;
  const auto is_slow = squared < sound_speed * sound_speed;
  if (!any(is_slow && squared > T(0))) return select(is_slow, T(0), sound_speed);
  return select(is_slow, root(squared), sound_speed);
}

/// The damping coefficient m ν/N². The rate ν is capped, so that one step cannot remove more than
/// all of the hourglass motion, even from a distorted cell.
template <std::size_t N, class T>
RANKINE_FUNCTION T hourglass_damping(const CellLengths<T>& lengths, const T& mass, const T& speed,
                                     const T& velocity_jump, const Scheme& scheme, const T& dt) {
  T damping_rate = T(scheme.hourglass) * madd(T(6), velocity_jump, speed) * lengths.per_thickness;
  const T per_cap = dt * greater(lengths.distortion - T(dimension_with<N> - 1), T(1));
  if (const auto is_capped = damping_rate * per_cap > T(1); any(is_capped))
    damping_rate = select(is_capped, T(1) / per_cap, damping_rate);
  return T(1.0 / (N * N)) * mass * damping_rate;
}

}  // namespace rankine
