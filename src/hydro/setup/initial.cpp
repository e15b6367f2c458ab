#include "hydro/setup/initial.hpp"

#include <fmt/format.h>

#include <type_traits>
#include <utility>

#include "accel/exact_sum.hpp"
#include "accel/system/host_loops.hpp"
#include "accel/system/phases.hpp"
#include "comm/together.hpp"
#include "hydro/setup/regions.hpp"
#include "hydro/setup/selection.hpp"
#include "hydro/state/host/describe.hpp"
#include "hydro/state/host_geometry.hpp"
#include "mesh/exchange/assembly_plan.hpp"

namespace rankine {
namespace {

void fill_cell(const Mesh& mesh, const Problem& problem, Cell cell, int region_index,
               HostState& state) {
  CornerPoints points = corner_points(mesh.corners[cell.index], mesh.positions);
  const Point centre = cell_centre(mesh.dimension, mesh.corners[cell.index], points);
  const auto refuse = [&](const std::string& origin, const std::string& fault) {
    return bad_input(fmt::format("{}: {} {}", origin, describe(mesh, cell, centre), fault));
  };
  // The volume must be that of the state's positions, which are rounded to its precision.
  if (!std::is_same_v<Real, double>)
    points = corner_points(mesh.corners[cell.index], state.position);
  if (problem.axisymmetric &&
      std::ranges::min(points, {}, &Point::x).x < -axis_tolerance * centre.x)
    throw refuse(problem.mesh_origin,
                 "has a negative radius: in an axisymmetric mesh, x is at least 0");
  const double volume = volume_in(problem.geometry(mesh.dimension), points);
  if (!(volume > 0))
    throw refuse(problem.mesh_origin,
                 "is flat or inside out, as every cell is under a mesh.map that mirrors");
  if (region_index < 0) throw refuse(problem.initial_origin, "has no initial state");

  const InitialRegion& region = problem.initial[region_index];
  const Eos& eos = problem.materials[region.material].eos;
  const Point at = problem.gravity == Point{} ? centre : sampling_point(mesh, problem, cell);
  const double density = region.density(at);
  if (density >= eos.densest()) {
    throw refuse(region.origin + ".density",
                 fmt::format("gets {:g}, but its Mie-Grüneisen pressure is infinite from "
                             "rho0 s/(s - 1) = {:g}",
                             density, eos.densest()));
  }
  const double given = region.pressure_or_energy(at);
  const double energy = region.is_pressure ? eos.energy_at(density, given) : given;
  const bool negative_gas = eos.kind == Eos::Kind::ideal_gas && energy < 0;
  const bool torn = region.is_pressure && given < eos.min_pressure;
  if (negative_gas || torn || eos.at(density, 1 / density, energy).sound_speed_squared < 0) {
    throw refuse(region.pressure_or_energy_origin,
                 fmt::format("gets {:g}, which is too low for its material", given));
  }
  state.material[cell.index] = region.material;
  state.mass[cell.index] = static_cast<Real>(density * volume);
  state.energy[cell.index] = static_cast<Real>(energy);
  if (!std::isnormal(state.mass[cell.index]) || !std::isfinite(state.energy[cell.index])) {
    throw refuse(region.origin,
                 "gets a mass or an energy beyond the range of this build's numbers");
  }
}

void add_deposit(const Mesh& mesh, const Deposit& deposit, HostState& state) {
  std::set<Index> cells;
  for (const LatticeOffset& offset : mesh.periodic.nearest_offsets()) {
    for (const Cell cell : cells_holding(mesh, deposit.at + mesh.periodic.shift(offset)))
      cells.insert(cell.index);
  }
  ExactSum mass;
  for (const Index c : cells) mass.add(state.mass[c]);
  const double total = mesh.comm.all_reduce(mass).value();
  if (total == 0) {
    throw SharedError(bad_input(
        fmt::format("{}: the point {} is outside the mesh", deposit.origin, describe(deposit.at))));
  }
  for (const Index c : cells) state.energy[c] += static_cast<Real>(deposit.energy / total);
}

/// The momentum and the mass that each patch gives each of its nodes.
HostArray<Real4> share_among_slots(const Mesh& mesh, const Problem& problem,
                                   const HostArray<int>& regions, const HostState& state) {
  const PatchLayout& patches = mesh.patches;
  const int corners = corner_count(mesh.dimension);
  HostArray<Real4> sums(patches.slot_nodes.size());
  for_each_on_host("initial::momentum", Blocks(patches.size(), 64), [&](Index p) {
    const std::span own(&sums[patches.first_slot[p]],
                        patches.first_slot[p + 1] - patches.first_slot[p]);
    std::ranges::fill(own, Real4{});
    // Each slot (a node of the patch) caches the velocity of the last region evaluated there, which
    // saves most evaluations of the formulas.
    std::vector<std::pair<int, Real3>> known(patches.most_slots, {-1, {}});
    std::array<double, max_corners> shares{};
    shares.fill(1.0 / corners);
    for (Index c = patches.first_cell[p]; c < patches.first_cell[p + 1]; ++c) {
      const auto& formula = problem.initial[regions[c]].velocity;
      const Real cell_mass = state.mass[c];
      const std::uint16_t* const slots = &patches.corner_slots[std::size_t{1} * c * corners];
      if (problem.axisymmetric)
        shares =
            mass_shares(Geometry::axisymmetric, corner_points(mesh.corners[c], mesh.positions));
      for (int k = 0; k < corners; ++k) {
        const Real mass = static_cast<Real>(shares[k]) * cell_mass;
        own[slots[k]].scalar += mass;
        if (!formula) continue;
        auto& [region, velocity] = known[slots[k]];
        if (std::exchange(region, regions[c]) != regions[c])
          velocity = vector_cast<Real>(formula(mesh.centre(mesh.corners[c][k])));
        own[slots[k]].vector += mass * velocity;
      }
    }
  });
  return sums;
}

}  // namespace

HostState initial_state(const Mesh& mesh, const Problem& problem) {
  const Phase phase("setup::state");
  check_groups(mesh, problem);
  const HostArray<int> regions = assign_regions(mesh, problem);
  HostState state = default_state(mesh, fields_of(problem, mesh.dimension));
  for_each_on_host("initial::positions", Blocks(mesh.positions.size()),
                   [&](Index n) { state.position[n] = vector_cast<Real>(mesh.positions[n]); });

  HostArray<Real4> terms = together(mesh.comm, [&] {
    for_each_on_host("initial::cells", Blocks(regions.size()),
                     [&](Index c) { fill_cell(mesh, problem, {c}, regions[c], state); });
    return share_among_slots(mesh, problem, regions, state);
  });
  for (const Deposit& deposit : problem.deposits) add_deposit(mesh, deposit, state);

  const AssemblyPlan plan(mesh, mesh.patches.slot_nodes);
  plan.exchange(mesh.comm, terms);
  for_each_on_host("initial::nodes", Blocks(mesh.positions.size()), [&](Index n) {
    Real4 sum{};
    for (const Index term_index : plan.node_terms[n]) sum += terms[term_index];
    state.node_mass[n] = sum.scalar;
    state.velocity[n] = sum.vector / sum.scalar;
  });
  return state;
}

}  // namespace rankine
