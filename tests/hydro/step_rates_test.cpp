#include "hydro/observe/step_rates.hpp"

#include <fmt/format.h>

#include "hydro/setup/initial.hpp"
#include "hydro/solver.hpp"
#include "io/deck/deck.hpp"
#include "support.hpp"

namespace rankine {
namespace {

/// Runs a few steps that are too short to change the state much, and returns the cycle's limit on
/// the step over the diagnosis's.
double ratio_of_limits(int dimension, const std::string& mesh_keys, const std::string& rest) {
  const Problem problem =
      parse_deck(fmt::format("mesh: {{box: {{cells: [{0}], min: [{1}], max: [{0}]}}, {2}}}\n"
                             "time: {{end: 100, max_step: 0.001}}\n"
                             "boundaries: [{{type: wall}}]\n{3}",
                             dimension == 2 ? "1, 1" : "1, 1, 1",
                             dimension == 2 ? "0, 0" : "0, 0, 0", mesh_keys, rest),
                 "limits.yaml", {})
          .problem;
  const Box box{dimension, {8, 4, dimension == 2 ? 1 : 4}};
  const Mesh mesh(world(), box_slab(world(), box));
  Solver solver(Queue(), mesh, problem, Kernels::fused, initial_state(mesh, problem));
  while (problem.has_several_materials() && solver.remaps() == 0) solver.step(100);
  for (int step = 0; step < 5; ++step) solver.step(100);
  const HostState state = solver.state();
  EXPECT_EQ(world().any(!state.mixed.values.empty()), problem.has_several_materials());
  double largest = 0;
  for (const double rate : step_rates(mesh, problem, state)) largest = std::max(largest, rate);
  return solver.cell_limit() * world().max(largest);
}

TEST(HydroStepRates, ShearWavesCount) {
  const std::string solid = R"yaml(
materials: {m: {eos: stiffened_gas, gamma: 2, p_inf: 1, strength: {shear_modulus: 3}}}
initial: [{density: 1 + x, pressure: 0}])yaml";
  EXPECT_NEAR(ratio_of_limits(2, "geometry: planar", solid), 1, 1e-3);
  EXPECT_NEAR(ratio_of_limits(2, "geometry: axisymmetric", solid), 1, 1e-3);
  EXPECT_NEAR(ratio_of_limits(3, "motion: lagrangian", solid), 1, 1e-3);
}

TEST(HydroStepRates, GravityCounts) {
  EXPECT_NEAR(ratio_of_limits(2, "motion: lagrangian", R"yaml(
materials: {m: {eos: ideal_gas, gamma: 1.4}}
gravity: [0, -1]
initial: [{density: 1, pressure: 0}])yaml"),
              1, 0.01);
}

// A mixed cell's mean state is far hotter than its cold, light gas, which has most of its volume.
TEST(HydroStepRates, AMixedCellCountsByItsParts) {
  EXPECT_NEAR(ratio_of_limits(2, "motion: eulerian", R"yaml(
groups: {left: {cells: x < 0.5}}
materials: {gas: {eos: ideal_gas, gamma: 1.4}, liquid: {eos: stiffened_gas, gamma: 1.1, p_inf: 1000}}
initial:
  - {material: gas, density: 1, pressure: 1, velocity: [x * (1 - x), 0]}
  - {group: left, material: liquid, density: 1000, pressure: 1, velocity: [x * (1 - x), 0]})yaml"),
              1, 0.01);
}

}  // namespace
}  // namespace rankine
