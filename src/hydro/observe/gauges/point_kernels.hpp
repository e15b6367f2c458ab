#pragma once

#include "accel/atomics.hpp"
#include "hydro/observe/gauges/locator.hpp"
#include "hydro/physics/volume.hpp"
#include "hydro/state/observed.hpp"
#include "mesh/search/bounds.hpp"

namespace rankine::gauges {

struct Sample {
  Index cell;  ///< It is -1 if this rank does not hold the point.
  Real pressure, density, energy;
  Real3 velocity, position;
};

/// Material reaches a fixed point that has none through the mesh's surface. Each thread takes a few
/// of the cells there, and offers them to the lost points that are near. The best offer is the
/// least of `cell_range` × the distance in the cell's coordinates + the cell's global number.
struct SearchSurface {
  static constexpr Index cells_per_thread = 16;
  /// This leaves 12 bits of a double for the distance, which is counted in 64ths.
  static constexpr double cell_range = 0x1p40;

  Locator locator;
  ArrayView<const Probe> probes;
  ArrayView<const Index> cells;
  Real dt;
  AtomicView<double> offers;

  RANKINE_FUNCTION void operator()(Index thread) const {
    const Index first = thread * cells_per_thread;
    const Index end = first + lesser(cells.size() - first, Index{cells_per_thread});
    Bounds all;
    for (Index i = first; i < end; ++i) all.merge(reach_of(cells[i]));
    const auto image_by = [&](const Bounds& bounds, const Probe& probe) {
      return locator.image_near(probe.point, 0.5 * (bounds.low + bounds.high));
    };
    for (Index g = 0; g < probes.size(); ++g) {
      const Probe& probe = probes[g];
      if (probe.holder.cell >= 0 || !probe.is_fixed) continue;
      if (!(all.squared_distance(image_by(all, probe)) == 0)) continue;
      for (Index i = first; i < end; ++i) {
        const Bounds near = reach_of(cells[i]);
        const Point point = image_by(near, probe);
        if (near.squared_distance(point) > 0) continue;
        const Point at = locator.coordinates_of(point, cells[i]);
        const double distance = greater(std::abs(at.x), greater(std::abs(at.y), std::abs(at.z)));
        offers(g).min(lesser(std::ceil(64 * distance), 4095.0) * cell_range +
                      static_cast<double>(locator.first_cell + cells[i]));
      }
    }
  }

  /// A box round the cell's neighbours, and round where it was before the step.
  RANKINE_FUNCTION Bounds reach_of(Index cell) const {
    Bounds bounds;
    for (const Point& point : locator.points(cell)) bounds.add(point);
    const Point size = bounds.high - bounds.low;
    const Point back =
        -dt * vector_cast<double>(locator.x.velocity[locator.corners(Cell{cell}, 0)]);
    bounds = {bounds.low - size, bounds.high + size};
    bounds.merge({bounds.low + back, bounds.high + back});
    return bounds;
  }
};

/// Notes where a following gauge is.
RANKINE_FUNCTION void note_place(const Locator& locator, Probe& probe) {
  const Index cell = locator.cell_of(probe);
  if (probe.is_fixed || cell < 0) return;
  probe.point =
      interpolate(locator.points(cell), probe.coordinates) + locator.shift(probe.holder.offset);
}

/// Walks the probes to their points, and samples those that end on this rank.
struct TakeSamples {
  Locator locator;
  ArrayView<Probe> probes;
  Observed state;
  Geometry geometry;
  bool starts_walks;  ///< If false, only the walks that have come from other ranks go on.
  bool remapped;      ///< Whether the mesh has moved past the material.
  ArrayView<double> offers;
  ArrayView<Sample> row;  ///< This is in the host's memory, which a GPU is slow to read.
  ArrayView<int> lost;  ///< For each probe, whether it is to be searched for. The host reads these.

  RANKINE_FUNCTION void operator()(Index g) const {
    Probe probe = probes[g];
    if (starts_walks) start_walk(probe, offers[g]);
    if (probe.steps >= 0 && locator.cell_of(probe) >= 0) locator.walk(probe);
    probes[g] = probe;
    note_place(locator, probes[g]);

    lost[g] = probe.is_fixed && probe.holder.cell < 0 ? 1 : 0;
    Sample sample{locator.cell_of(probe), 0, 0, 0, {}, vector_cast<Real>(probes[g].point)};
    if (sample.cell >= 0) measure(sample, probe.coordinates);
    row[g] = sample;
  }

  RANKINE_FUNCTION void start_walk(Probe& probe, double& offer) const {
    probe.steps = probe.is_fixed || remapped ? 0 : -1;
    if (!(offer < HUGE_VAL)) return;
    probe.holder.cell =
        static_cast<GlobalId>(offer) % static_cast<GlobalId>(SearchSurface::cell_range);
    offer = HUGE_VAL;
    if (const Index cell = locator.cell_of(probe); cell >= 0)
      probe.holder.offset =
          locator.offset_towards(probe.point, interpolate(locator.points(cell), {}));
  }

  RANKINE_FUNCTION void measure(Sample& sample, const Point& coordinates) const {
    const Cell c{sample.cell};
    const auto volume = static_cast<Real>(volume_in(geometry, locator.points(c.index)));
    sample.velocity =
        vector_cast<Real>(interpolate(locator.at_corners(state.x.velocity, c.index), coordinates));
    sample.density = state.mass[c] / volume;
    sample.energy = state.energy[c];
    sample.pressure = mixture_pressure(state.mixtures[c], state.equations.span(), state.material[c],
                                       state.mass[c], state.energy[c], volume);
  }
};

}  // namespace rankine::gauges
