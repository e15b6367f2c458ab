#include "accel/simd/elementary.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace rankine {
namespace {

TEST(AccelElementary, AgreesWithTheMathLibrary) {
  std::mt19937 random(7);
  std::uniform_real_distribution<double> uniform(-1, 1);
  for (int trial = 0; trial < 10'000; ++trial) {
    const double x = 40 * uniform(random);
    const double exponent = 1.5 + uniform(random);
    EXPECT_NEAR(portable::log(std::exp(x)), x, 1e-10);
    EXPECT_NEAR(portable::exp(x) / std::exp(x), 1, 1e-10);
    EXPECT_NEAR(portable::pow(std::exp(x / 2), exponent) / std::exp(x / 2 * exponent), 1, 1e-9);
    EXPECT_NEAR(portable::cos_pi(x), std::cos(std::numbers::pi * x), 1e-10);
  }
}

TEST(AccelElementary, APowerOfZeroIsZero) { EXPECT_EQ(portable::pow(0.0, 0.3), 0); }

}  // namespace
}  // namespace rankine
