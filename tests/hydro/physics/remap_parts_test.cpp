// The pure functions of the remap.
#include <gtest/gtest.h>

#include <numbers>
#include <random>

#include "hydro/remap/cell_transport.hpp"
#include "hydro/remap/mixed/interface_plane.hpp"
#include "hydro/remap/node_transport.hpp"

namespace rankine::remap {
namespace {

template <class InGeometry>
struct HydroSweep : testing::Test {
  static constexpr Geometry geometry = InGeometry::value;
  static constexpr int dimension = dimension_of<geometry>;
  using Place = Vector<double, dimension>;
  using Places = std::array<Place, corners_in<geometry>>;

  /// The unit cell from x = 1, with each coordinate of each corner moved by up to `roughness`.
  static Places cell(double roughness, unsigned seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> noise(-roughness, roughness);
    Places x;
    for (std::size_t axes = 0; axes < x.size(); ++axes) {
      for (int axis = 0; axis < dimension; ++axis)
        x[axes][axis] = static_cast<double>(axes >> axis & 1) + (axis == 0 ? 1 : 0) + noise(random);
    }
    return x;
  }
  static SweepingCell<geometry, double> moving(const Places& from, const Places& to) {
    return SweepingCell<geometry, double>([&](unsigned axes) {
      return std::array{from[axes], to[axes]};
    });
  }
};
template <Geometry G>
using In = std::integral_constant<Geometry, G>;
using Geometries =
    testing::Types<In<Geometry::planar>, In<Geometry::axisymmetric>, In<Geometry::spatial>>;
TYPED_TEST_SUITE(HydroSweep, Geometries);

TYPED_TEST(HydroSweep, TheSidesSweepAllOfTheChangeOfVolume) {
  for (unsigned seed = 0; seed < 50; ++seed) {
    const auto from = this->cell(0.2, seed);
    const auto to = this->cell(0.2, seed + 100);
    const Outflow<TestFixture::geometry, double> outflow(this->moving(from, to),
                                                         [](int) { return false; });
    EXPECT_NEAR(outflow.new_volume, this->moving(to, to).volume(), 1e-13);
  }
}

TYPED_TEST(HydroSweep, AShiftTakesASlabFromOneSide) {
  const auto from = this->cell(0, 0);
  auto to = from;
  for (auto& corner : to) corner.x += 0.25;
  const auto cell = this->moving(from, to);
  const Outflow<TestFixture::geometry, double> outflow(cell, [](int) { return false; });
  const bool is_ring = TestFixture::geometry == Geometry::axisymmetric;
  EXPECT_NEAR(outflow.volume, is_ring ? 3 * std::numbers::pi : 1, 1e-14);
  EXPECT_NEAR(outflow.leaving[0], is_ring ? std::numbers::pi * (1.25 * 1.25 - 1) : 0.25, 1e-14);
  EXPECT_NEAR(outflow.loss, outflow.leaving[0], 1e-14);
  EXPECT_NEAR(cell.centre().x + cell.swept_offset(0).x, 1.125, 1e-14);
}

TYPED_TEST(HydroSweep, EachCornerKeepsItsShareOfWhatEnters) {
  constexpr Geometry geometry = TestFixture::geometry;
  constexpr int corners = corners_in<geometry>;
  const bool is_ring = geometry == Geometry::axisymmetric;
  const auto share = [&](unsigned axes) { return is_ring ? 0.1 * (axes + 1) : 1.0 / corners; };
  const auto entering = [&](unsigned axes) {
    return is_ring ? ((axes & 2) != 0 ? 0.7 : 0.3) : 2.0 / corners;
  };
  std::array<double, edge_flux_count<geometry>> fluxes{};
  spread_along_edges<geometry>(1, 1.0, share, entering, fluxes);
  for (int axes = 0; axes < corners; ++axes) {
    double gain = (axes & 1) != 0 ? entering(axes) : 0;
    for (int axis = 0; axis < TestFixture::dimension; ++axis)
      gain += ((axes >> axis & 1) != 0 ? 1 : -1) * fluxes[edge_flux_of(geometry, axes, axis)];
    EXPECT_NEAR(gain, share(axes), 1e-15);
  }
}

using Flat = Vector<double, 2>;
const std::array<Flat, 4> uneven{{{1, 0.2, {}}, {-0.5, 0.1, {}}, {0.3, 2, {}}, {0, -1, {}}}};

template <class Value>
Flat limited_slope(const Value& value) {
  Slopes<double, 2, 1> slopes;
  for (const Flat& offset : uneven) slopes.add_neighbour(offset, std::array{value(offset)});
  slopes.fit();
  for (const Flat& offset : uneven) slopes.reach(0.5 * offset);
  slopes.limit();
  return slopes[0];
}

TEST(HydroSlopes, ALinearFieldIsExactOnUnevenNeighbours) {
  const Flat slope = limited_slope([](const Flat& at) { return 3 * at.x - 2 * at.y; });
  EXPECT_NEAR(slope.x, 3, 1e-14);
  EXPECT_NEAR(slope.y, -2, 1e-14);
}

TEST(HydroSlopes, ThereIsNoneAtAnExtremum) {
  const Flat slope = limited_slope([](const Flat& at) { return dot(at, at); });
  EXPECT_EQ(dot(slope, slope), 0);
}

TEST(HydroMixing, ItIsAnInelasticCollision) {
  // A mass of 1 at a speed of 4 joins a mass of 3 at rest.
  Mixing<double, 2> mixing;
  mixing.add_edge({1, 0, {}}, 1, {{4, 0, {}}, {Flat::zero(), Flat::zero()}}, Flat::zero());
  const Flat change = 0.25 * mixing.momentum;
  EXPECT_EQ(change.x, 1);
  EXPECT_EQ(mixing.lost_energy(change), 8 - 2);
}

TEST(HydroInterface, APlaneCutsOffTheVolumesOfGeometry) {
  EXPECT_NEAR(volume_below({1, 1, 1}, 1), 1.0 / 6, 1e-6);
  EXPECT_NEAR(volume_below({1, -1, 0}, -0.5), 0.125, 1e-6);
  EXPECT_NEAR(volume_below({0, 0, -2}, -0.5), 0.75, 1e-6);
}

TEST(HydroInterface, TheLevelGivesBackItsVolumeToRoundOff) {
  std::mt19937 random(3);
  std::uniform_real_distribution<Real> component(-1, 1);
  for (int trial = 0; trial < 2000; ++trial) {
    const Real3 normal{component(random), component(random),
                       trial % 3 == 0 ? 0 : component(random)};
    const Real volume = std::pow(std::abs(component(random)), Real(4));
    EXPECT_NEAR(volume_below(normal, level_of(normal, volume)), volume,
                16 * std::numeric_limits<Real>::epsilon());
  }
}

}  // namespace
}  // namespace rankine::remap
