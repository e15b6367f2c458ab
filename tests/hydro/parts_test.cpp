// The parts of a run that need a mesh, each without a Solver.
#include "hydro/motion/eulerian_mesh.hpp"
#include "hydro/motion/rezone.hpp"
#include "hydro/observe/gauges/locator.hpp"
#include "hydro/setup/initial.hpp"
#include "io/deck/deck.hpp"
#include "support.hpp"

namespace rankine {
namespace {

/// A swirling gas between walls, on 8 × 8 cells of one rank, whose inner nodes have been displaced.
struct HydroParts : testing::Test {
  Queue queue{Runner(built_backends().front())};
  Mesh mesh{Communicator::self(), box_slab(Communicator::self(), {2, {8, 8, 1}})};
  Problem problem = parse_deck(R"yaml(
mesh: {box: {cells: [8, 8], min: [0, 0], max: [1, 1]}}
materials: {gas: {eos: ideal_gas, gamma: 1.4}}
initial: [{density: 1 + x*y, pressure: 2 + x, velocity: [sin(pi*x)*cos(pi*y), -cos(pi*x)*sin(pi*y)]}]
boundaries: [{type: wall}]
time: {end: 1}
)yaml",
                               "parts.yaml", {})
                        .problem;
  BoundaryLayout layout{mesh, problem};
  Topology topology{queue, mesh, layout.beyond_faces(problem)};
  State state{queue, mesh, problem, displaced(), {}};
  Drives drives{mesh, problem, layout.given_conditions};
  SurfaceChecks checks;
  Contact contact{mesh, problem, layout, state, {}, checks};
  Boundaries boundaries{
      mesh,   problem, state, layout, DrawnWalls(mesh, problem, layout, problem.motion),
      drives, contact};
  remap::Workspace work{topology, state};

  HostState displaced() const {
    HostState host = initial_state(mesh, problem);
    for (Real3& x : host.position) {
      const Real bump = 16 * x.x * (1 - x.x) * x.y * (1 - x.y);
      x += bump * Real3{0.04F * std::sin(20 * x.y), 0.03F * std::cos(17 * x.x), 0};
    }
    return host;
  }

  double distance_from_home(const Field<Node, Real3>& positions) const {
    double most = 0;
    const std::vector<Real3> x = positions.to_host();
    for (std::size_t n = 0; n < x.size(); ++n)
      most = std::max(most, norm(vector_cast<double>(x[n]) - mesh.positions[n]));
    return most;
  }
};

TEST_F(HydroParts, TheRezoneLeadsBackToTheIdealMesh) {
  const motion::Rezone rezone(state, work, boundaries);
  EXPECT_LT(rezone.least_quality(state), 0.9);
  EXPECT_GT(distance_from_home(state.position), 0.03);
  rezone.smooth(state, state.position, 600);
  EXPECT_LT(distance_from_home(state.position), 1e-4);
  EXPECT_GT(rezone.least_quality(state), 0.9999);
}

TEST_F(HydroParts, OutputRemapsACopyAndLeavesTheStateAlone) {
  const auto remap = make_fast_remap<Geometry::planar>(work, state, boundaries, {});
  const motion::Drift drift(queue, mesh, MeshMotion::eulerian);
  Progress progress;
  const std::uint64_t before = state_hash(mesh, state.to_host());
  const HostState returned = motion::EulerianMesh({work, *remap, boundaries}, drift, progress)
                                 .returned(state)
                                 .value_or(HostState{});
  EXPECT_EQ(state_hash(mesh, state.to_host()), before);
  EXPECT_EQ(distance_from_home({queue, "test::returned", returned.position}), 0);
  EXPECT_NE(returned.mass, state.mass.to_host_array());
}

TEST_F(HydroParts, TheLocatorWalksFromAnyCellToThePoint) {
  const gauges::Locator locator{2,  topology.corner_nodes(), 0,  topology.sides_across(),
                                {}, state.positions(),       {}, {}};
  const auto walk = [&](const Point& point, Index start) {
    gauges::Probe probe{point, true, {start, {}}, {}, 0};
    locator.walk(probe);
    return probe;
  };
  const Point point{0.37, 0.81, 0};
  const gauges::Probe first = walk(point, 0);
  const gauges::CellPoints corners = locator.points(locator.cell_of(first));
  EXPECT_LT(norm(gauges::interpolate(corners, first.coordinates) - point), 1e-9);
  for (Index start = 1; start < mesh.cells().size(); ++start)
    EXPECT_EQ(walk(point, start).holder.cell, first.holder.cell);
  EXPECT_EQ(walk({1.2, 0.5, 0}, 0).holder.cell, -1);
}

}  // namespace
}  // namespace rankine
