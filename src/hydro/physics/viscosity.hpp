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

/// The limiter ψ. It is 1 in a smooth compression, which needs no viscosity, and 0 in a shock. A
/// cell is in a shock when one of its nodes sees less than half of the cell's own compression.
template <class T>
RANKINE_FUNCTION T smoothness(const CellState<T>& state, const T& noise) {
  const auto compressed = state.divergence < T(0);
  const T ratio = madd(T(4), state.node_divergence, T(-2) * state.divergence) *
                  guarded_reciprocal(compressed, state.divergence - noise, state.mass);
  return select(compressed, lesser(greater(ratio, T(0)), T(1)), T(0));
}

template <class T>
struct CellViscosity {
  T signal_speed;      ///< w + √(w² + c²), where w is the viscous speed and c that of the wave.
  T coefficient{0};    ///< μ
  T isotropy{1};       ///< f
  T velocity_jump{0};  ///< Δu, the fall in velocity across the cell.
  T compression{0};    ///< k
  T uniaxiality{0};    ///< s, which is 1 in a compression without shear, and 0 in a pure shear.
};

/// The viscosity acts in compression only. `wave` is the fastest wave: sound in a fluid, and the
/// longitudinal wave in a solid.
template <class T, std::size_t N>
RANKINE_FUNCTION CellViscosity<T> cell_viscosity(
    const CellMotion<T, N>& cell, const CellState<T>& state, const CellLengths<T>& lengths,
    const CellPressure<T>& gas, const WaveSpeed<T>& wave, const Scheme& scheme, const T& dt) {
  const T& length = lengths.along_strain;
  if (!any(length > T(0))) return {wave.speed};

  const T& per_h = lengths.per_thickness;
  // At rest, s and ψ are 0/0. This small strain rate keeps round-off from choosing them.
  const T noise = T(Scheme::noise) * wave.speed * per_h;
  const T total = strain_rate(cell);
  const T compression = lesser(greater(-cell.divergence, T(0)), total);
  const T s = compression * guarded_reciprocal(compression > T(0), total + noise, state.mass);
  const T velocity_jump = length * compression;
  const T w = s * madd(T(scheme.quadratic_viscosity), velocity_jump,
                       T(scheme.linear_viscosity) * s * gas.sound.speed);
  const T limiter = madd(T(-scheme.limiter), smoothness(state, noise), T(1));
  const T isotropy =
      viscous_isotropy(cell, length * per_h, wave.speed * dt * per_h, w * dt * per_h);
  return {w + root(madd(w, w, wave.squared)),
          limiter * gas.density * length * w,
          isotropy,
          velocity_jump,
          compression,
          s};
}

}  // namespace rankine
