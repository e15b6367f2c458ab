#include "hydro/lagrange/mixed_cells.hpp"

#include "hydro/flops.hpp"
#include "hydro/physics/closure.hpp"
#include "hydro/physics/volume.hpp"

namespace rankine {

struct MixedCells {
  MixedCells(Topology& topology, const State& state)
      : geometry(state.geometry),
        nodes(topology.corner_nodes()),
        mixtures(state.mixtures()),
        now(state.observed()) {}

  RANKINE_FUNCTION Closure closure(Cell c) const { return {mixtures[c], now.equations.span()}; }
  RANKINE_FUNCTION Real volume(Cell c, const Positions& x) const {
    return volume_in(geometry,
                     nodes.gather<max_corners>(x, c, geometry == Geometry::spatial ? 8 : 4));
  }

  Geometry geometry;
  CornerNodes nodes;
  Mixtures mixtures;
  Observed now;
};

void find_mixed_pressures(Topology& topology, const State& state, Real dt) {
  if (!state.has_mixed_cells) return;
  const MixedCells cells(topology, state);
  const Positions midstep = state.positions().after(dt / 2);
  const auto pressure = state.mixed_pressure.write();
  const auto sound_speed_squared = state.mixed_sound_speed_squared.write();
  const auto fastest_speed_squared = state.mixed_fastest_speed_squared.write();
  for_each(
      Stage(state.queue, "remap::closure", state.mixed_bytes(20),
            flops::of_remap(state.geometry).closure * state.mixed_cells.size()),
      state.mixed_cells.items(), KOKKOS_LAMBDA(Cell c) {
        const Closure closure = cells.closure(c);
        closure.start_step(cells.volume(c, cells.now.x));
        const Real volume = cells.volume(c, midstep);
        const Real v = volume / cells.now.mass[c];
        pressure[c] = closure.midstep_pressure(volume);
        sound_speed_squared[c] = greater(v * closure.shared_modulus(), Real(0));
        fastest_speed_squared[c] =
            greater(v * closure.stiffest_modulus(), std::numeric_limits<Real>::min());
      });
}

void share_mixed_work(Topology& topology, const State& state) {
  if (!state.has_mixed_cells) return;
  const MixedCells cells(topology, state);
  const auto material = state.material.write();
  const auto fastest_speed_squared = state.mixed_fastest_speed_squared.write();
  for_each(
      Stage(state.queue, "remap::share_work", state.mixed_bytes(14),
            flops::of_remap(state.geometry).share_work * state.mixed_cells.size()),
      state.mixed_cells.items(), KOKKOS_LAMBDA(Cell c) {
        cells.closure(c).end_step(cells.volume(c, cells.now.x),
                                  cells.now.mass[c] * cells.now.energy[c]);
        Real largest = 0;
        for (const MaterialPart& part : cells.mixtures[c]) {
          if (part.fraction > largest)
            largest = part.fraction, material[c] = static_cast<MaterialId>(part.material);
        }
        // The cell is unmarked, since a remap may leave it pure.
        fastest_speed_squared[c] = 0;
      });
}

}  // namespace rankine
