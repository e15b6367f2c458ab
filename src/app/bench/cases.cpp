#include "app/bench/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rankine::bench {

const std::vector<Case>& cases() {
  static const std::vector<Case> all{
      {.name = "blast",
       .motion = "lagrangian",
       .problem = R"yaml(
groups:
  charge: {cells: "(x - floor(x) - 0.5)^2 + (y - floor(y) - 0.5)^2 + (z - floor(z) - 0.5)^2 < 0.01"}
materials:
  gas: {eos: ideal_gas, gamma: 5/3}
initial:
  - {density: 1, pressure: 1, velocity: [0.3, 0.2, 0.1]}
  - {group: charge, density: 1, pressure: 300, velocity: [0.3, 0.2, 0.1]}
)yaml",
       .in_double = {0.4169671480981232, 0.22651149503075155, 3.204938700281748},
       .in_single = {0.41781794, 0.22647175, 3.2049787},
       .rounding = 1e-4},
      {.name = "remap",
       .motion = "eulerian",
       .problem = R"yaml(
groups:
  charge: {cells: "(x - floor(x) - 0.5)^2 + (y - floor(y) - 0.5)^2 + (z - floor(z) - 0.5)^2 < 0.02"}
  drop: {cells: "(x - floor(x) - 0.2)^2 + (y - floor(y) - 0.25)^2 + (z - floor(z) - 0.3)^2 < 0.02"}
materials:
  air: {eos: ideal_gas, gamma: 1.4}
  products: {eos: ideal_gas, gamma: 1.3}
  heavy: {eos: ideal_gas, gamma: 5/3}
initial:
  - {material: air, density: 1, pressure: 1, velocity: &wind [0.9, 0.6, 0.3]}
  - {group: charge, material: products, density: 2, pressure: 4, velocity: *wind}
  - {group: drop, material: heavy, density: 4, pressure: 1, velocity: *wind}
)yaml",
       .in_double = {1.3567400972879473, 0.6641974248894633, 2.6023351678839743},
       .in_single = {1.3573547, 0.66419808, 2.6023350},
       .rounding = 5e-6},
      {.name = "solid",
       .motion = "lagrangian",
       .problem = R"yaml(
materials:
  copper:
    {eos: mie_gruneisen, rho0: 8.93, c0: 0.394, s: 1.49, gamma0: 2,
     strength: {shear_modulus: 0.45, yield_stress: 0.004, hardening: 0.001}}
initial:
  - density: 8.93
    specific_energy: 0
    velocity:
      - 0.02 * sin(2*pi*x) + 0.01 * cos(2*pi*y)
      - 0.01 * sin(2*pi*z) * cos(2*pi*x)
      - 0.01 * sin(2*pi*(x + y))
)yaml",
       // This is below the stable step, whose rounding would shift the oscillation's phase.
       .max_step = 0.018,
       .in_double = {3.38028532640948, 0.00046204508429189075, 0.0009890799157081093},
       .in_single = {3.3828800, 0.00046572322, 0.00098540179},
       .rounding = 1e-4}};
  return all;
}

// The longest side is at most one tile more than twice the shortest. Among such boxes, a side that
// is twice as long counts as much as a size that is 5% off.
Tiles arrange_tiles(GlobalId cells) {
  const double wanted = static_cast<double>(cells) / tile_cells;
  const auto fault = [&](const Tiles& tiles) {
    return std::abs(std::log(static_cast<double>(count_of(tiles)) / wanted)) +
           0.07 * std::log(static_cast<double>(tiles[0]) / static_cast<double>(tiles[2]));
  };
  Tiles best{1, 1, 1};
  for (GlobalId z = 1; static_cast<double>(z * z * z) <= 2 * wanted; ++z) {
    for (GlobalId y = z; y <= 2 * z + 1; ++y) {
      const GlobalId x = std::llround(wanted / static_cast<double>(y * z));
      const Tiles tiles{std::clamp(x, y, 2 * z + 1), y, z};
      if (fault(tiles) < fault(best)) best = tiles;
    }
  }
  return best;
}

std::string deck_text(const Case& problem, const Tiles& tiles) {
  return fmt::format(R"yaml(mesh:
  box: {{cells: [{}, {}, {}], min: [0, 0, 0], max: [{}, {}, {}]}}
  periodic: [x, y, z]
  motion: {}
boundaries: []
time: {{end: 100, max_cycles: {}, max_step: {}}}
output: {{dumps: 0}}{})yaml",
                     tile_side * tiles[0], tile_side * tiles[1], tile_side * tiles[2], tiles[0],
                     tiles[1], tiles[2], problem.motion, cycles, problem.max_step, problem.problem);
}

}  // namespace rankine::bench
