#pragma once

#include "accel/atomics.hpp"
#include "hydro/gauges/locator.hpp"
#include "hydro/physics/mixture.hpp"
#include "hydro/physics/ring.hpp"
#include "mesh/search/bounds.hpp"

namespace rankine::gauges {

/// A gauge at a point, as one rank knows it.
struct Probe {
  Point point;
  Location location;
  bool is_fixed;
  bool must_walk;  ///< Whether the mesh may have moved past the point.
};

struct Sample {
  Index cell;  ///< It is -1 if this rank does not hold the point.
  float miss;
  Real pressure, density, energy;
  Real3 velocity, position;
};

/// Moves each probe to the cell that now holds its point.
struct TrackProbes {
  Locator locator;
  ArrayView<Probe> probes;

  RANKINE_FUNCTION void operator()(Index g) const {
    Probe& probe = probes[g];
    if (probe.must_walk && probe.location.cell >= 0)
      probe.location = locator.walk(probe.point, probe.location.cell, probe.is_fixed);
  }
};

/// A point can reach this rank only through the surface of its cells. Each thread takes a few of
/// the cells, and looks for the lost points that are near them. The best find is the least 2³² ×
/// miss + cell.
struct SearchCells {
  static constexpr Index cells_per_thread = 16;
  static constexpr double cell_range = 0x1p32;

  Locator locator;
  ArrayView<const Probe> probes;
  ArrayView<const Index> cells;  ///< If it is empty, all `count` cells are searched.
  Index count;
  Real dt;
  AtomicView<double> finds;

  RANKINE_FUNCTION void operator()(Index thread) const {
    const Index first = thread * cells_per_thread;
    const Index end = first + lesser(count - first, Index{cells_per_thread});
    const auto cell_at = [&](Index i) { return cells.size() > 0 ? cells[i] : i; };
    Bounds all;
    for (Index i = first; i < end; ++i) all.merge(reach_of(cell_at(i)));
    const Point middle = 0.5 * (all.low + all.high);
    for (Index g = 0; g < probes.size(); ++g) {
      const Probe& probe = probes[g];
      if (probe.location.cell >= 0 || !probe.must_walk) continue;
      if (!(all.squared_distance(locator.image_near(probe.point, middle)) == 0)) continue;
      for (Index i = first; i < end; ++i) {
        const Bounds near = reach_of(cell_at(i));
        if (near.squared_distance(locator.image_near(probe.point, 0.5 * (near.low + near.high))) >
            0)
          continue;
        const Location found = locator.walk(probe.point, cell_at(i), probe.is_fixed);
        if (found.cell >= 0) finds(g).min(std::ceil(1000 * found.miss) * cell_range + found.cell);
      }
    }
  }

  /// A box round the cell's neighbours, and round where it was before the step.
  RANKINE_FUNCTION Bounds reach_of(Index cell) const {
    Bounds bounds;
    for (const Point& point : locator.points(cell)) bounds.add(point);
    const Point size = bounds.high - bounds.low;
    const Point back =
        -dt * vector_cast<double>(locator.x.velocity[locator.corners[Cell{cell}][0]]);
    bounds = {bounds.low - size, bounds.high + size};
    bounds.merge({bounds.low + back, bounds.high + back});
    return bounds;
  }
};

/// Gives a sample the energy and the pressure of its cell.
struct CellValues {
  FieldView<Cell, const MaterialId> material;
  FieldView<Cell, const Real> mass, energy;
  Mixtures mixtures;
  const Eos* equations;

  RANKINE_FUNCTION void complete(Sample& sample) const {
    const Cell c{sample.cell};
    sample.energy = energy[c];
    sample.pressure =
        mixtures[c].empty()
            ? equations[material[c]].at(sample.density, 1 / sample.density, energy[c]).pressure
            : 0;
    for (const MaterialPart& part : mixtures[c]) {
      const Real density = sample.density * (part.mass / mass[c]) / part.fraction;
      sample.pressure +=
          part.fraction * equations[part.material].at(density, 1 / density, part.energy).pressure;
    }
  }
};

/// Notes where each following gauge is.
struct FollowMaterial {
  Locator locator;
  ArrayView<Probe> probes;

  RANKINE_FUNCTION void operator()(Index g) const {
    Probe& probe = probes[g];
    if (!probe.must_walk && probe.location.cell >= 0)
      probe.point = interpolate(locator.dimension, locator.points(probe.location.cell),
                                probe.location.coordinates);
  }
};

/// Tracks the probes too, unless a search has just done that.
struct TakeSamples {
  Locator locator;
  ArrayView<Probe> probes;
  CellValues values;
  bool is_axisymmetric;
  bool tracks;
  ArrayView<double> finds;
  Sample* row;  ///< This is in the host's memory, which a GPU is slow to read.
  int* lost;    ///< For each probe, whether it is to be searched for. The host reads these.

  RANKINE_FUNCTION void operator()(Index g) const {
    Probe& probe = probes[g];
    if (tracks) TrackProbes{locator, probes}(g);
    if (finds[g] < HUGE_VAL) {
      const double cell =
          finds[g] - std::floor(finds[g] / SearchCells::cell_range) * SearchCells::cell_range;
      probe.location = locator.walk(probe.point, static_cast<Index>(cell), probe.is_fixed);
      finds[g] = HUGE_VAL;
    }
    probe.must_walk = probe.is_fixed;
    FollowMaterial{locator, probes}(g);

    const auto [cell, coordinates, miss] = probe.location;
    if (!tracks || cell < 0) lost[g] = cell < 0 && probe.is_fixed ? 1 : 0;
    Sample sample{cell, static_cast<float>(miss), 0, 0, 0, {}, vector_cast<Real>(probe.point)};
    if (cell >= 0) measure(sample, coordinates);
    row[g] = sample;
  }

  RANKINE_FUNCTION void measure(Sample& sample, const Point& coordinates) const {
    const Index cell = sample.cell;
    CellPoints velocities;
    RANKINE_UNROLL
    for (int k = 0; k < max_corners; ++k)
      velocities[k] = vector_cast<double>(locator.x.velocity[locator.corners[Cell{cell}][k]]);
    sample.velocity = vector_cast<Real>(interpolate(locator.dimension, velocities, coordinates));
    sample.density = values.mass[Cell{cell}] / static_cast<Real>(volume_of(locator.points(cell)));
    values.complete(sample);
  }

  RANKINE_FUNCTION double volume_of(const CellPoints& x) const {
    if (locator.dimension == 3) return cell_geometry(x).volume;
    const auto section = cell_geometry(CornerVectors<double, 4>{x[0], x[1], x[2], x[3]});
    return is_axisymmetric ? ring_of(section.x).volume : section.volume;
  }
};

}  // namespace rankine::gauges
