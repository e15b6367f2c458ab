// One half of a Riemann problem: the wave that a face drives into a uniform material.
#pragma once

#include <limits>

#include "accel/simd/elementary.hpp"
#include "hydro/eos.hpp"

namespace rankine::boundary {

/// A material's state, apart from its motion.
struct Matter {
  Real density;
  Real pressure;
  Real energy;  ///< The internal energy per unit mass.
  Real sound_speed;
};

/// A `jump` is the face's speed into the material. It makes a shock if it is positive, and a
/// rarefaction otherwise. The formulas are exact for ideal and stiffened gases. A Mie-Grüneisen
/// material takes U = c + s u from its present state.
class Wave {
 public:
  RANKINE_FUNCTION Wave(const Eos& eos, const Matter& ahead)
      : eos_(eos),
        ahead_(ahead),
        is_gas_(eos.kind != Eos::Kind::mie_gruneisen),
        // A cold gas is given the least speed of sound whose square is not zero.
        c_(greater(ahead.sound_speed, root(std::numeric_limits<Real>::min()))) {}

  struct Behind {
    Real density, pressure, energy;
    Real impedance;  ///< The slope of the pressure against the jump.
  };

  RANKINE_FUNCTION Behind behind(Real jump) const {
    // A weaker rarefaction is within 10⁻⁶ of the shock's curve, which needs no power.
    if (is_gas_ && jump < Real(-0.01) * c_)
      return on_isentrope(1 + (eos_.gamma - 1) / 2 * (jump / c_));
    const Real speed = shock_speed(jump);
    const Real impedance =
        is_gas_ ? speed * (speed / (speed - (eos_.gamma + 1) / 4 * jump)) : 2 * speed - c_;
    return on_hugoniot(ahead_.density * (speed / (speed - jump)),
                       madd(ahead_.density * speed, jump, ahead_.pressure),
                       ahead_.density * impedance);
  }

  /// The same for a face that soon returns to a fixed place, from which the material ahead recedes
  /// at a given speed. If the wave, or a fan's tail, is swept past that place, a standing jump
  /// takes over from it there. The face then passes on Godunov's fluxes of mass, momentum and
  /// energy.
  RANKINE_FUNCTION Behind at_boundary(Real jump, Real receding) const {
    const bool is_swept = receding + (jump > 0 ? shock_speed(jump) : c_) < 0;
    const Real sonic_jump = -2 * (receding + c_) / (eos_.gamma + 1);
    const bool is_choked = is_gas_ && jump < lesser(sonic_jump, Real(0));
    if (!is_swept && !is_choked) return behind(jump);
    const Real made = is_swept ? 0 : sonic_jump;
    const Behind there = behind(made);
    const Real speed = -(receding + made);
    if (speed <= 0 || there.density <= 0) return there;
    const Real flux = there.density * speed;
    const Real rest = jump - made;
    return {flux / (speed - rest), madd(flux, rest, there.pressure),
            there.energy + rest * (rest / 2 + there.pressure / flux), flux};
  }

  /// The state that a single shock, or its mirror in expansion, leaves at this pressure. Down to a
  /// vacuum, the square of that wave's speed is above c²/8 in any gas with γ ≥ 4/3.
  RANKINE_FUNCTION Behind at_pressure(Real pressure) const {
    const Real rise = (pressure - ahead_.pressure) / ahead_.density;
    const Real squared_speed =
        is_gas_ ? madd((eos_.gamma + 1) / 2, rise, c_ * c_)
                : c_ * (c_ + root(madd(4 * eos_.s, greater(rise, Real(0)), c_ * c_))) / 2 +
                      eos_.s * greater(rise, Real(0));
    return on_hugoniot(ahead_.density / (1 - rise / greater(squared_speed, c_ * c_ / 8)), pressure,
                       0);
  }

  /// The state in a steady stream that is drawn from the material at rest, by Bernoulli's law.
  RANKINE_FUNCTION Behind in_stream(Real speed) const {
    // A slower stream is incompressible to 10⁻⁶, and needs no power.
    const Real mach = speed / c_;
    Behind state =
        is_gas_ && mach > Real(0.05)
            ? on_isentrope(root(greater(1 - (eos_.gamma - 1) / 2 * mach * mach, Real(0))))
            : at_pressure(ahead_.pressure - ahead_.density * speed * speed / 2);
    state.impedance = state.density * speed;
    return state;
  }

  /// No steady stream from rest is faster than this where it starts.
  RANKINE_FUNCTION Real choking_speed() const {
    return is_gas_ ? c_ * root(2 / (eos_.gamma + 1)) : c_;
  }

  /// The jump of the shock that has this speed.
  RANKINE_FUNCTION Real jump_at(Real speed) const {
    if (is_gas_) return 2 * (speed - c_ * (c_ / speed)) / (eos_.gamma + 1);
    return (speed - c_) / greater(eos_.s, Real(1));
  }

 private:
  RANKINE_FUNCTION Real shock_speed(Real jump) const {
    if (!is_gas_) return madd(eos_.s, greater(jump, Real(0)), c_);
    const Real half = (eos_.gamma + 1) / 4 * jump;
    return half + root(madd(half, half, c_ * c_));
  }

  RANKINE_FUNCTION Behind on_hugoniot(Real density, Real pressure, Real impedance) const {
    const Real work = (ahead_.pressure + pressure) / 2 * (1 / ahead_.density - 1 / density);
    return {density, greater(pressure, eos_.min_pressure), ahead_.energy + work, impedance};
  }

  /// The state of a gas whose speed of sound has fallen by the factor `cooling`.
  RANKINE_FUNCTION Behind on_isentrope(Real cooling) const {
    const Real gamma = eos_.gamma;
    const Real density = ahead_.density * portable::pow(cooling, 2 / (gamma - 1));
    if (!(density > 0)) return {0, greater(-eos_.p_inf, eos_.min_pressure), 0, 0};
    const Real sound = c_ * cooling;
    return {density, greater(density * sound * sound / gamma - eos_.p_inf, eos_.min_pressure),
            sound * sound / (gamma * (gamma - 1)) + eos_.p_inf / density, density * sound};
  }

  const Eos& eos_;
  Matter ahead_;
  bool is_gas_;
  Real c_;
};

}  // namespace rankine::boundary
