// The artificial viscosity, which spreads a shock over a few cells.
#pragma once

#include "hydro/physics/long_cells.hpp"
#include "hydro/physics/pressure.hpp"
#include "hydro/physics/scheme.hpp"

namespace rankine {

/// 1/divisor where `wanted`, and a value to be ignored elsewhere. `harmless` is any variable that
/// is not zero. With a constant in its place, compilers divide before they select, and a GPU is
/// slow to divide by zero.
template <class Mask, class T>
RANKINE_FUNCTION T guarded_reciprocal(const Mask& wanted, const T& divisor, const T& harmless) {
  return T(1) / select(wanted, divisor, harmless);
}

/// The limiter ψ. It is 1 in a smooth wave, which needs no viscosity, and 0 at a front. A cell is
/// at a front when one of its nodes saw less than half of the cell's own divergence in the cycle
/// before.
template <class T>
RANKINE_FUNCTION T smoothness(const CellState<T>& state, const T& divergence) {
  // A hundredth of the present divergence keeps round-off from choosing ψ in a cell that was at
  // rest.
  const auto goes_on = divergence * state.divergence > T(0);
  const T ratio =
      madd(T(4), state.node_divergence, T(-2) * state.divergence) *
      guarded_reciprocal(goes_on, madd(T(0.01), divergence, state.divergence), state.mass);
  return select(goes_on, lesser(greater(ratio, T(0)), T(1)), T(0));
}

template <class T>
struct CellViscosity {
  T signal_speed;      ///< w + √(w² + c²), where w is the viscous speed and c that of the wave.
  T coefficient{0};    ///< μ
  T isotropy{1};       ///< f
  T velocity_jump{0};  ///< Δu, the fall in velocity across the cell.
  T compression{0};    ///< k
  T uniaxiality{0};    ///< s, which is 1 in a compression without shear, and 0 in a pure shear.
  T pressure{0};       ///< q, which damps the sound in a shear flow.
};

/// The viscosity acts in compression, and in a weak expansion. `wave` is the fastest wave: sound in
/// a fluid, and the longitudinal wave in a solid.
template <class T, std::size_t N>
RANKINE_FUNCTION CellViscosity<T> cell_viscosity(
    const CellMotion<T, N>& cell, const CellState<T>& state, const CellLengths<T>& lengths,
    const CellPressure<T>& gas, const WaveSpeed<T>& wave, const Scheme& scheme, const T& dt) {
  const T& length = lengths.along_strain;
  if (!any(length > T(0))) return {wave.speed};

  const T& per_h = lengths.per_thickness;
  const T aspect = length * per_h;
  const auto [divergence, total, across] = viscous_strain(cell, aspect);
  // At rest, s is 0/0. This small strain rate keeps round-off from choosing it.
  const T noise = T(Scheme::noise) * wave.speed * per_h * across;
  const auto expands = divergence > T(0);
  const T change = lesser(magnitude(divergence), total);
  const T per_total = guarded_reciprocal(change > T(0), total + noise, state.mass);
  const T s = change * per_total;
  // A change of volume that is small beside the shear is no front, but sound or an error of the
  // mesh. In a slow flow, a viscosity of order c would then stop the shear. So a pressure resists
  // it.
  const T at_front =
      lesser(greater(madd(T(-Scheme::front_share), total, T(2) * change), T(0)), change);
  T pressure(0);
  if (any(at_front < change)) {
    pressure = gas.cohesion * T(Scheme::sound_damping) * gas.density * gas.sound.speed / per_h *
               select(expands, at_front - change, change - at_front);
  }
  const T jump = length * change;
  const T velocity_jump = select(expands, T(0), jump);
  const T sound =
      select(expands, greater(madd(T(-1 / Scheme::weak_expansion), jump, gas.sound.speed), T(0)),
             gas.sound.speed);
  const T w = s * madd(T(scheme.quadratic_viscosity), velocity_jump,
                       gas.cohesion * T(scheme.linear_viscosity) * at_front * per_total * sound);
  const T limiter = madd(T(-scheme.limiter), smoothness(state, divergence), T(1));
  const T isotropy = viscous_isotropy(cell, aspect, wave.speed * dt * per_h, w * dt * per_h);
  // Across a very long cell, the viscosity and the hourglass damping that a full step allows are
  // too weak to hold a shock plane. So the step is shortened, in proportion to the aspect. A smooth
  // expansion cannot become a front within a step, so it keeps the step of sound.
  const T signal =
      select(expands, limiter * w, w) * greater(T(1 / full_step_aspect) * aspect, T(1));
  return {signal + root(madd(signal, signal, wave.squared)),
          limiter * gas.density * length * w,
          isotropy,
          velocity_jump,
          select(expands, T(0), change),
          s,
          pressure};
}

}  // namespace rankine
