#pragma once

#include <limits>

#include "accel/portability.hpp"

namespace rankine {

/// The scheme's coefficients. The defaults meet every limit in docs/verification.md.
struct Scheme {
  Real quadratic_viscosity = 0.75;
  Real linear_viscosity = 0.4;
  Real limiter = 1;  ///< The share of the viscosity that a smooth compression is spared.
  Real hourglass = 1;
  Real cfl = 0.9;

  /// The first step is this share of the cells' limit, since a shock has yet to raise their
  /// viscosity.
  static constexpr double first_step_share = 0.1;
  /// The cells' limit is a step old, so a step grows by no more than this.
  static constexpr double step_growth = 1.1;
  /// A step below this share of the elapsed time has collapsed: the run would never finish.
  static constexpr double collapsed_step = 1e-8;
  /// No cell is strained by more than a fifth in one step.
  static constexpr Real steps_per_strain = 5;
  /// Velocity differences across a cell below this share of the sound speed count as noise. It is
  /// as low as it can be while far above rounding, since a weaker front has no viscosity, and
  /// rings.
  static constexpr Real noise = sizeof(Real) == sizeof(double) ? 1e-6 : 1e-4;
  /// An expansion spreads by itself once its velocity changes by this share of the sound speed from
  /// cell to cell. A weaker one stays a front, and would ring without viscosity.
  static constexpr Real weak_expansion = 0.01;
  /// A change of volume counts wholly as a front if it is this share of the strain, and not at all
  /// if it is half of that. The chords of a curved wall give a few hundredths.
  static constexpr Real front_share = 0.3;
  /// Sound in a shear flow meets a bulk viscosity of this many times ρ c h. It is small enough to
  /// need no shorter step.
  static constexpr Real sound_damping = 0.05;
  /// A fluid's hourglass modes are damped at most at this many times the flow's own speed, which
  /// leaves any flow above Mach 0.02 with the speed of sound.
  static constexpr Real damping_per_flow_speed = 50;
  /// The same for √(g h). With less, a column of air at rest is unstable.
  static constexpr Real damping_per_gravity_speed = 10;
  /// A cell has tangled when G:H/V² exceeds the dimension by more than this.
  static constexpr Real tangled = 8;
  /// A cell reports this in place of its step rate, to say that it is about to tangle.
  static constexpr Real tangling_rate = std::numeric_limits<Real>::max();
};

}  // namespace rankine
