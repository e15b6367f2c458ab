#include "hydro/observe/step_rates.hpp"

#include <algorithm>

#include "accel/system/host_loops.hpp"
#include "hydro/models/models.hpp"
#include "hydro/physics/closure.hpp"

namespace rankine {
namespace {

template <Geometry G>
double step_rate_of(const Corners& nodes, const Problem& problem, const HostState& state,
                    const CellParameters& parameters, Index c) {
  constexpr std::size_t N = corners_in<G>;
  CornerVectors<double, N> x{};
  CornerVectors<double, N> u{};
  for (std::size_t k = 0; k < N; ++k) {
    x[k] = vector_cast<double>(state.position[nodes[k].index]);
    u[k] = vector_cast<double>(state.velocity[nodes[k].index]);
  }
  const MovingCell<G, double> cell(x, to_modes(u));
  const auto lengths = cell.lengths();
  const double mass = state.mass[c];
  const double v = cell.motion.volume / mass;
  const double at_nodes = weakest_divergence<N, double>(
      state.divergence[c], [&](int k) { return state.node_divergence[nodes[k].index]; });
  const CellState<double> start{static_cast<double>(state.material[c]),
                                mass,
                                1 / mass,
                                state.energy[c],
                                state.divergence[c],
                                at_nodes};

  auto gas = cell_pressure(cell.motion, start, parameters.materials, 0.0);
  auto wave = longitudinal_wave<double>(
      gas, problem.materials[state.material[c]].strength.shear_modulus, v);
  if (!state.parts_of(c).empty()) {
    std::vector<MaterialPart> parts(state.parts_of(c).begin(), state.parts_of(c).end());
    const Closure closure(parts, {parameters.materials.entries, problem.materials.size()});
    closure.start_step(static_cast<Real>(cell.motion.volume));
    gas.sound = WaveSpeed<double>::from_square(v * closure.shared_modulus());
    gas.cohesion = 1;
    wave = WaveSpeed<double>::from_square(v * closure.stiffest_modulus());
  }
  return greater(falling_rate(state.supported_gravity, lengths.per_thickness),
                 cell_response(cell.motion, start, lengths, gas, wave, parameters).step_rate);
}

}  // namespace

HostArray<double> step_rates(const Mesh& mesh, const Problem& problem, const HostState& state) {
  std::vector<Eos> equations(problem.materials.size());
  std::ranges::transform(problem.materials, equations.begin(), &Material::eos);
  const CellParameters parameters{
      {equations.front(), equations.data(), static_cast<int>(equations.size())},
      problem.scheme,
      1 / problem.scheme.cfl,
      0,
      std::numeric_limits<Real>::infinity()};
  const auto rate_of = with_geometry(
      problem.geometry(mesh.dimension),
      []<Geometry G>(std::integral_constant<Geometry, G>) { return &step_rate_of<G>; });
  return tabulate_on_host("diagnosis::step_rates", mesh.corners.size(), [&](Index c) {
    return rate_of(mesh.corners[c], problem, state, parameters, c);
  });
}

}  // namespace rankine
