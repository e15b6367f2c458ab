// The kernels that apply hydro/physics/closure.hpp before and after a Lagrangian step.
#pragma once

#include "hydro/physics/closure.hpp"
#include "hydro/physics/ring.hpp"
#include "hydro/remap/mesh_view.hpp"

namespace rankine::remap {

/// The mixed cells of a flushed state.
template <Geometry G>
struct MixedCells {
  MeshView<G> mesh;
  NodeVectors position, velocity;
  FieldView<Cell, const Real> mass, energy;
  Mixtures mixtures;
  const Eos* equations;

  RANKINE_FUNCTION Closure closure(Cell c) const { return {mixtures[c], equations}; }

  /// The cell's volume once its nodes have moved for a time.
  RANKINE_FUNCTION Real volume_after(Cell c, Real drift) const {
    auto x = mesh.gather(position, c);
    const auto u = mesh.gather(velocity, c);
    RANKINE_UNROLL
    for (int k = 0; k < mesh.corners; ++k) x[k] = madd(drift, u[k], x[k]);
    const auto shape = cell_geometry(x);
    if constexpr (G == Geometry::axisymmetric) return ring_of(shape.x).volume;
    return shape.volume;
  }
};

/// Gives the cycle the pressure and the sound speeds of each mixed cell.
template <Geometry G>
struct MixedPressures {
  MixedCells<G> cells;
  Real dt;
  FieldView<Cell, Real> pressure, sound_speed_squared, fastest_speed_squared;

  RANKINE_FUNCTION void operator()(Cell c) const {
    const Closure closure = cells.closure(c);
    closure.start_step(cells.volume_after(c, 0));
    const Real volume = cells.volume_after(c, dt / 2);
    const Real v = volume / cells.mass[c];
    pressure[c] = closure.midstep_pressure(volume);
    sound_speed_squared[c] = greater(v * closure.shared_modulus(), Real(0));
    fastest_speed_squared[c] =
        greater(v * closure.stiffest_modulus(), std::numeric_limits<Real>::min());
  }
};

/// Divides a step's strain and work among the parts of a mixed cell. The cell is then unmarked,
/// since a remap may leave it pure.
template <Geometry G>
struct ShareWork {
  MixedCells<G> cells;
  FieldView<Cell, MaterialId> material;
  FieldView<Cell, Real> fastest_speed_squared;

  RANKINE_FUNCTION void operator()(Cell c) const {
    cells.closure(c).end_step(cells.volume_after(c, 0), cells.mass[c] * cells.energy[c]);
    Real largest = 0;
    for (const MaterialPart& part : cells.mixtures[c]) {
      if (part.fraction > largest)
        largest = part.fraction, material[c] = static_cast<MaterialId>(part.material);
    }
    fastest_speed_squared[c] = 0;
  }
};

}  // namespace rankine::remap
