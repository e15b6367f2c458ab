// What mixed cells need before and after a Lagrangian step.
#pragma once

#include "hydro/remap/open_sides.hpp"

namespace rankine::remap {

template <Geometry G>
RANKINE_FUNCTION Real present_volume(const MeshView<G>& mesh, const NodeVectors& position, Cell c) {
  const auto shape = cell_geometry(mesh.gather(position, c));
  if constexpr (G == Geometry::axisymmetric) return ring_of(shape.x).volume;
  return shape.volume;
}

/// Gives the cycle the pressure and the sound speed of each mixed cell.
template <Geometry G>
struct MixedPressures {
  MidstepCells<G> cells;
  FieldView<Cell, Real> pressure, sound_speed_squared;

  RANKINE_FUNCTION void operator()(Cell c) const {
    const CellPressure<Real> mixture = cells.pressure(c);
    pressure[c] = mixture.pressure;
    sound_speed_squared[c] = greater(mixture.sound.squared, std::numeric_limits<Real>::min());
    const Real volume = present_volume(cells.mesh, cells.position, c);
    for (MaterialPart& part : cells.mixtures[c]) part.volume = part.fraction * volume;
  }
};

/// Divides a step's work among the parts of a mixed cell. Each does the p dV work of its own
/// pressure, and the rest, which is mostly viscous heating, goes by mass. The cell is then
/// unmarked, since a remap may leave it pure.
template <Geometry G>
struct ShareWork {
  MeshView<G> mesh;
  NodeVectors position;
  FieldView<Cell, const Real> mass, energy;
  Mixtures mixtures;
  FieldView<Cell, Real> sound_speed_squared;

  RANKINE_FUNCTION void operator()(Cell c) const {
    const Real volume = present_volume(mesh, position, c);
    Real rest = mass[c] * energy[c];
    for (MaterialPart& part : mixtures[c]) {
      part.energy -= part.pressure * (part.fraction * volume - part.volume) / part.mass;
      rest -= part.mass * part.energy;
    }
    for (MaterialPart& part : mixtures[c]) part.energy += rest / mass[c];
    sound_speed_squared[c] = 0;
  }
};

}  // namespace rankine::remap
