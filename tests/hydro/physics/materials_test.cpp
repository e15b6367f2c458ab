// Mixed cells, rings and strength.
#include <gtest/gtest.h>

#include "hydro/physics/closure.hpp"
#include "hydro/physics/deviator.hpp"
#include "hydro/physics/ring.hpp"

namespace rankine {
namespace {

TEST(HydroClosure, ThePartsShareAStrainByComplianceAndKeepTheCellsTotals) {
  // Both parts are at a pressure of 1, and their moduli are 2 and 8.
  const std::array<Eos, 2> equations{{{Eos::Kind::ideal_gas, 2}, {Eos::Kind::stiffened_gas, 2, 3}}};
  std::array<MaterialPart, 2> parts{{{0.5, 0.5, 1, 0}, {0.5, 0.5, 7, 1}}};
  const Closure closure(parts, equations);
  closure.start_step(1);
  EXPECT_NEAR(closure.stiffest_modulus(), 5, 1e-5);
  EXPECT_NEAR(closure.shared_modulus(), 3.2, 1e-5);

  constexpr Real volume = 0.99F;
  EXPECT_NEAR(closure.midstep_pressure(volume), 1 + 3.2 * 0.01, 1e-3);
  closure.end_step(volume, 4.01F);
  EXPECT_NEAR(parts[0].fraction * volume, 0.5 - 0.008, 1e-5);
  EXPECT_NEAR(parts[0].fraction + parts[1].fraction, 1, 1e-6);
  EXPECT_NEAR(parts[0].mass * parts[0].energy + parts[1].mass * parts[1].energy, 4.01, 1e-5);
}

TEST(HydroRing, ItHasPappussVolumeAndItsOuterCornersHaveMoreMass) {
  const CornerVectors<double, 4> slanted{{{1, 0, 0}, {3, 1, 0}, {3, 2, 0}, {1, 1, 0}}};
  const Ring<double> ring = ring_of(to_modes(slanted));
  EXPECT_NEAR(ring.volume, 2 * std::numbers::pi * 2 * 2, 1e-13);
  // Each share is ∫ N r dr, over that of all four.
  const std::array<double, 4> shares = corner_shares(ring);
  for (int k = 0; k < 4; ++k)
    EXPECT_NEAR(shares[k], slanted[k].x == 1 ? 5.0 / 24 : 7.0 / 24, 1e-15);
}

TEST(HydroRing, ItsForcesAreTheGradientOfItsVolume) {
  const Modes<double, 4> x =
      to_modes(CornerVectors<double, 4>{{{1, 0, 0}, {2.5, 0.3, 0}, {2, 2, 0}, {0.7, 1, 0}}});
  const Ring<double> ring = ring_of(x);
  constexpr double step = 1e-6;
  for (std::size_t m = 0; m < 4; ++m) {
    for (int axis = 0; axis < 2; ++axis) {
      Modes<double, 4> moved = x;
      moved[m][axis] += step;
      EXPECT_NEAR((ring_of(moved).volume - ring.volume) / step,
                  ring.beta[m][axis] + (axis == 0 ? ring.hoop[m] : 0), 1e-5);
    }
  }
}

TEST(HydroStrength, AShearStressGrowsByHookesLaw) {
  const auto stress = trial_deviator<double>({}, {{0, 2, 0}, {0, 0, 0}, {0, 0, 0}}, 5, 1e-6);
  EXPECT_NEAR(stress.x.y, 5 * 2e-6, 1e-15);
  EXPECT_NEAR(trace(stress), 0, 1e-20);
}

TEST(HydroStrength, AQuarterTurnExchangesTheNormalStresses) {
  Matrix3<double> stress{{1, 0, 0}, {0, -1, 0}, {0, 0, 0}};
  constexpr int steps = 1000;
  for (int step = 0; step < steps; ++step)
    stress = trial_deviator<double>(stress, {{0, -1, 0}, {1, 0, 0}, {0, 0, 0}}, 0,
                                    std::numbers::pi / 2 / steps);
  EXPECT_NEAR(stress.x.x, -1, 1e-6);
  EXPECT_NEAR(stress.y.y, 1, 1e-6);
}

TEST(HydroStrength, TheReturnEndsOnTheHardenedYieldSurface) {
  const CellStrength<double> strength{10, 1, 2};
  const PlasticFlow<double> flow = radial_return(5.0, strength, 1.0);
  EXPECT_NEAR(flow.strain, 4.0 / 32, 1e-15);
  EXPECT_NEAR(5 * flow.kept, 1 + 2 * flow.strain, 1e-14);
  EXPECT_EQ(radial_return(0.5, strength, 1.0).kept, 1);
}

}  // namespace
}  // namespace rankine
