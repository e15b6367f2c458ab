// Each part of a cell's response, on a quadrilateral and on a hexahedron.
#include <gtest/gtest.h>

#include "hydro/cell_physics.hpp"

namespace rankine {
namespace {

template <class Corners>
struct HydroResponse : testing::Test {
  static constexpr std::size_t corners = Corners::value;
  static constexpr int dimension = corners == 8 ? 3 : 2;
  using Vectors = CornerVectors<double, corners>;

  /// A brick with sides of 2, 0.5 and, in 3D, 1. Its volume is 1.
  static Vectors brick() {
    Vectors x{};
    for (std::size_t k = 0; k < corners; ++k) {
      const auto along = [&](int axis) { return static_cast<double>(by_axes(k) >> axis & 1); };
      x[k] = {2 * along(0), 0.5 * along(1), along(2)};
    }
    return x;
  }
  static constexpr double per_thickness_squared = 0.25 + 4 + (dimension == 3 ? 1 : 0);

  static CellMotion<double, corners> moving(const Matrix3<double>& gradient,
                                            const Vectors& x = brick()) {
    Vectors u{};
    for (std::size_t k = 0; k < corners; ++k) u[k] = gradient * x[k];
    return cell_motion(cell_geometry(x), to_modes(u));
  }
  static CellMotion<double, corners> stretching(double along_x, double along_y) {
    return moving({{along_x, 0, 0}, {0, along_y, 0}, {0, 0, 0}});
  }

  static CellViscosity<double> viscosity_of(const CellMotion<double, corners>& cell,
                                            const CellState<double>& state, double sound_speed) {
    const auto sound = WaveSpeed<double>::from_square(sound_speed * sound_speed);
    return cell_viscosity(cell, state, cell_lengths(cell), {3, 0, sound}, sound, Scheme{}, 1e-3);
  }
};

constexpr CellState<double> warm_gas{0, 3, 1.0 / 3, 5, 0, 0};

using Shapes =
    testing::Types<std::integral_constant<std::size_t, 4>, std::integral_constant<std::size_t, 8>>;
TYPED_TEST_SUITE(HydroResponse, Shapes, );

TYPED_TEST(HydroResponse, TheLengthIsTheSideAlongTheStrain) {
  const auto lengths = cell_lengths(this->stretching(-1, 0));
  EXPECT_NEAR(lengths.along_strain, 2, 1e-14);
  EXPECT_NEAR(cell_lengths(this->stretching(0, -3)).along_strain, 0.5, 1e-14);
  EXPECT_NEAR(lengths.per_thickness, std::sqrt(this->per_thickness_squared), 1e-14);
  EXPECT_NEAR(lengths.distortion, this->dimension, 1e-14);
}

TYPED_TEST(HydroResponse, AnExpandingCellHasItsLengthAndOneAtRestHasNone) {
  EXPECT_NEAR(cell_lengths(this->stretching(1, 0)).along_strain, 2, 1e-14);
  EXPECT_NEAR(cell_lengths(this->stretching(0, 3)).along_strain, 0.5, 1e-14);
  EXPECT_EQ(cell_lengths(this->stretching(0, 0)).along_strain, 0);
  EXPECT_LT(this->viscosity_of(this->stretching(1, 0), warm_gas, 1).isotropy, 1);
}

TYPED_TEST(HydroResponse, AWeakExpansionHasLinearViscosity) {
  if (sizeof(Real) < sizeof(double)) GTEST_SKIP() << "This jump is near single precision's noise.";
  // The jump is a tenth of the weak expansion's, and w = q₁ c (1 − 0.1).
  EXPECT_NEAR(this->viscosity_of(this->stretching(0, 2e-3), warm_gas, 1).coefficient,
              3 * 0.5 * 0.4 * 0.9, 0.003);
}

TYPED_TEST(HydroResponse, ThePressureIsThatOfTheMiddleOfTheStep) {
  const EosTable materials{{Eos::Kind::ideal_gas, 1.5}, nullptr, 1};
  const auto found = cell_pressure(this->stretching(-2, 0), warm_gas, materials, 0.1);
  EXPECT_NEAR(found.density, 3, 1e-14);
  // Half a step at p = 7.5 raises the specific energy by 0.05 × 7.5 × 2/3.
  EXPECT_NEAR(found.pressure, 0.5 * 3 * 5.25, 1e-13);
  EXPECT_NEAR(found.sound.squared, 1.5 * 7.5 / 3, 1e-13);
}

TYPED_TEST(HydroResponse, TheViscosityActsInCompressionAndNotInAStrongExpansion) {
  const auto cold = this->viscosity_of(this->stretching(0, -8), warm_gas, 0);
  EXPECT_NEAR(cold.velocity_jump, 4, 1e-13);
  EXPECT_NEAR(cold.coefficient, 3 * 0.5 * 0.75 * 4, 1e-13);
  constexpr double w = 0.75 * 4 + 0.4;
  EXPECT_NEAR(this->viscosity_of(this->stretching(0, -8), warm_gas, 1).signal_speed,
              w + std::hypot(w, 1), 1e-3);
  EXPECT_EQ(this->viscosity_of(this->stretching(0, 2), warm_gas, 3).signal_speed, 3);
  EXPECT_EQ(this->viscosity_of(this->stretching(2, 0), warm_gas, 1).coefficient, 0);
  EXPECT_EQ(this->viscosity_of(this->stretching(2, -2), warm_gas, 1).coefficient, 0);
}

TYPED_TEST(HydroResponse, TheLimiterSparesASmoothCompressionButNotAShock) {
  CellState<double> state = warm_gas;
  state.divergence = state.node_divergence = -8;
  EXPECT_EQ(this->viscosity_of(this->stretching(0, -8), state, 0).coefficient, 0);
  state.node_divergence = -3.6;
  EXPECT_NEAR(this->viscosity_of(this->stretching(0, -8), state, 0).coefficient, 4.5, 1e-13);
}

TYPED_TEST(HydroResponse, OnlyALongCellLosesIsotropy) {
  const auto cell = this->stretching(-2, 0);
  EXPECT_EQ(viscous_isotropy(cell, 2.0, 0.1, 0.01), 1);
  const double long_cell = viscous_isotropy(cell, 100.0, 0.1, 0.01);
  EXPECT_NEAR(long_cell, 0.035, 0.005);
  EXPECT_NEAR(viscous_isotropy(cell, 200.0, 0.1, 0.01), long_cell / 2, 1e-15);
}

TYPED_TEST(HydroResponse, OneStepRemovesAtMostAllOfAnHourglassMode) {
  constexpr std::size_t corners = TestFixture::corners;
  const auto lengths = cell_lengths(this->stretching(0, 0));
  EXPECT_NEAR(hourglass_damping<corners>(lengths, 3.0, 1.0, 0.5, Scheme{}, 1e-3),
              3 * 4 * lengths.per_thickness / (corners * corners), 1e-14);

  typename TestFixture::Vectors u{};
  for (std::size_t k = 0; k < corners; ++k) u[k].x = k % 2 == 0 ? 1 : -1;
  const double dt = 10;
  const double damping = hourglass_damping<corners>(lengths, 3.0, 1.0, 0.5, Scheme{}, dt);
  const auto cell = cell_motion(cell_geometry(this->brick()), to_modes(u));
  const auto forces = to_corners(cell_forces(cell, {0, 0, damping, 1}).on_modes);
  for (std::size_t k = 0; k < corners; ++k)
    EXPECT_NEAR(u[k].x + dt * forces[k].x / (3.0 / corners), 0, 1e-13);
}

TYPED_TEST(HydroResponse, SignalsAndStrainLimitTheStep) {
  const auto rate = [](const auto& cell, double signal_speed) {
    return step_rate(cell, cell_lengths(cell), signal_speed, 2, 11.0);
  };
  EXPECT_NEAR(rate(this->stretching(0, 0), 8), 2 * 8 * std::sqrt(this->per_thickness_squared),
              1e-13);
  EXPECT_NEAR(rate(this->stretching(7, 0), 0), 35, 1e-13);
  EXPECT_EQ(rate(this->stretching(0, 0), std::nan("")), HUGE_VAL);
  EXPECT_EQ(rate(this->stretching(std::nan(""), 0), 1), HUGE_VAL);
  auto folded = this->brick();
  for (Point& corner : folded) corner.x = 0.1 * corner.x + (corner.x - 1) * (corner.y - 0.25) * 20;
  EXPECT_EQ(rate(this->moving({}, folded), 1), Scheme::tangling_rate);
  auto inverted = this->brick();
  for (Point& corner : inverted) corner.x = -corner.x;
  EXPECT_EQ(rate(this->moving({}, inverted), 1), HUGE_VAL);
}

}  // namespace
}  // namespace rankine
