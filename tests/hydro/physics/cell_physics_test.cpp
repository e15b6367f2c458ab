#include "hydro/cell_physics.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <random>

namespace rankine {
namespace {

using Hex = CornerVectors<double, 8>;

Hex random_vectors(std::mt19937& random, double size) {
  std::uniform_real_distribution<double> spread(-size, size);
  Hex vectors{};
  for (Point& v : vectors) v = {spread(random), spread(random), spread(random)};
  return vectors;
}

Hex warped_cell(std::mt19937& random) {
  Hex x = random_vectors(random, 0.2);
  for (std::size_t k = 0; k < 8; ++k) {
    for (int axis = 0; axis < 3; ++axis) x[k][axis] += static_cast<double>(by_axes(k) >> axis & 1);
  }
  return x;
}

Modes<double, 8> forces_of(const CellMotion<double, 8>& motion, const CellStress<double>& stress) {
  return cell_forces(motion, stress).on_modes;
}

TEST(HydroCell, PressureForcesAreTheGradientOfTheVolume) {
  std::mt19937 random(3);
  const Hex x = warped_cell(random);
  const Hex forces =
      to_corners(forces_of(cell_motion(cell_geometry(x), to_modes(Hex{})), {1, 0, 0, 1}));
  for (int k = 0; k < 8; ++k) {
    for (int axis = 0; axis < 3; ++axis) {
      Hex moved = x;
      moved[k][axis] += 1;  // The volume is linear in each coordinate.
      EXPECT_NEAR(forces[k][axis], cell_geometry(moved).volume - cell_geometry(x).volume, 1e-14);
    }
  }
}

TEST(HydroCell, ForcesKeepMomentumAndOnlyDissipate) {
  std::mt19937 random(4);
  for (int trial = 0; trial < 100; ++trial) {
    const Hex x = warped_cell(random);
    const Hex u = random_vectors(random, 1);
    const auto motion = cell_motion(cell_geometry(x), to_modes(u));
    const CellStress<double> stress{2.0, 0.7, 0.3, 1.0 / (1 + trial)};
    EXPECT_NEAR(cell_forces(motion, stress).own_power,
                power(forces_of(motion, stress), to_modes(u)), 1e-12);
    const Hex forces = to_corners(forces_of(motion, stress));
    Point total{};
    Point torque{};
    for (int k = 0; k < 8; ++k) total += forces[k], torque += cross(x[k], forces[k]);
    EXPECT_LT(norm(total) + norm(torque), 1e-12);
    EXPECT_LT(power(forces_of(motion, {0, 1, 0, stress.isotropy}), to_modes(u)), 0);
    EXPECT_LT(power(forces_of(motion, {0, 0, 1, 1}), to_modes(u)), 0);
  }
}

TEST(HydroCell, TheHourglassForceIsThatOfFlanaganAndBelytschko) {
  std::mt19937 random(6);
  const Hex x = warped_cell(random);
  const Hex u = random_vectors(random, 1);
  const auto motion = cell_motion(cell_geometry(x), to_modes(u));
  const Hex b = to_corners(forces_of(motion, {1, 0, 0, 1}));
  Hex expected{};
  for (const unsigned axes : {3U, 5U, 6U, 7U}) {
    // Their shape vector is a pattern of signs, made orthogonal to every linear field.
    const auto sign = [&](std::size_t k) {
      return std::popcount(by_axes(k) & axes) % 2 == 0 ? 1.0 : -1.0;
    };
    Point moment{};
    for (std::size_t k = 0; k < 8; ++k) moment += sign(k) * x[k];
    const auto shape = [&](std::size_t k) { return sign(k) - dot(moment, b[k]) / motion.volume; };
    Point rate{};
    for (std::size_t k = 0; k < 8; ++k) rate += shape(k) * u[k];
    for (std::size_t k = 0; k < 8; ++k) expected[k] -= shape(k) * rate;
  }
  const Hex forces = to_corners(forces_of(motion, {0, 0, 1, 1}));
  for (std::size_t k = 0; k < 8; ++k) EXPECT_LT(norm(forces[k] - expected[k]), 1e-12);
}

TEST(HydroCell, ALinearVelocityMeetsNoHourglassForce) {
  std::mt19937 random(5);
  const Hex x = warped_cell(random);
  const Matrix3<double> gradient{{1, 2, 3}, {-1, 0.5, 0}, {4, 0, -2}};
  Hex u{};
  for (int k = 0; k < 8; ++k) u[k] = gradient * x[k] + Point{5, 6, 7};
  const auto motion = cell_motion(cell_geometry(x), to_modes(u));
  EXPECT_NEAR(motion.divergence, -0.5, 1e-14);
  for (const Point& force : to_corners(forces_of(motion, {0, 0, 1, 1})))
    EXPECT_LT(norm(force), 1e-12);
}

TEST(HydroCell, ALongCellKeepsItsViscosityAlongItsLengthOnly) {
  Hex x{};
  Hex u{};
  for (std::size_t k = 0; k < 8; ++k) {
    for (int axis = 0; axis < 3; ++axis) x[k][axis] = static_cast<double>(by_axes(k) >> axis & 1);
    x[k].x *= 100;
    u[k] = -x[k];
  }
  const Matrix3<double> strain =
      unresisted_strain(cell_motion(cell_geometry(x), to_modes(u)), 0.01);
  EXPECT_NEAR(strain.x.x, 0, 0.01);
  EXPECT_NEAR(strain.y.y, -0.99, 0.001);
}

TEST(HydroEos, SoundSpeedsAreTheSlopesOfTheIsentropes) {
  const Eos air{Eos::Kind::ideal_gas, 1.5};
  const Eos water{Eos::Kind::stiffened_gas, 4.5, 0.25};
  const Eos metal{Eos::Kind::mie_gruneisen, 2, 0, 1, 4, 1.5};
  for (const Eos& eos : {air, water, metal}) {
    for (const double density : {0.9, 1.3}) {
      const double energy = eos.energy_at(density, 3);
      const auto here = eos.at(density, 1 / density, energy);
      EXPECT_NEAR(here.pressure, 3, 1e-6);
      const double denser = density + 1e-7;
      const auto there =
          eos.at(denser, 1 / denser, energy - here.pressure * (1 / denser - 1 / density));
      EXPECT_NEAR((there.pressure - here.pressure) / 1e-7 / here.sound_speed_squared, 1, 1e-5);
    }
  }
}

}  // namespace
}  // namespace rankine
