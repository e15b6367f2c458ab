#include "hydro/setup/initial.hpp"
#include "hydro/solver.hpp"
#include "io/deck/deck.hpp"
#include "support.hpp"

namespace rankine {
namespace {

TEST(HydroDrives, AConstantValueIsNotSampled) {
  const Deck deck = parse_deck(R"yaml(
mesh: {box: {cells: [4, 4], min: [0, 0], max: [1, 1]}}
materials: {gas: {eos: ideal_gas, gamma: 1.4}}
initial: [{density: 1, pressure: 1}]
boundaries: [{type: pressure, value: 1}]
time: {end: 1}
)yaml",
                               "constant.yaml", {});
  Problem problem = deck.problem;
  int evaluations = 0;
  problem.boundaries[0].value.at = [&](const Point&, double) {
    ++evaluations;
    return Point{1, 0, 0};
  };
  const Mesh mesh(world(), box_slab(world(), deck.mesh.box.value()));
  Solver solver(Queue(), mesh, problem, Kernels::fused, initial_state(mesh, problem));
  while (solver.time() < 1) solver.step(1);
  // A cycle needs the value to choose its step and to take it, and the start needs it once more.
  EXPECT_LE(evaluations, 2 * solver.cycle() + 1);
}

}  // namespace
}  // namespace rankine
