// The closure for mixed cells is equal strain: every material is compressed as much as the cell, so
// the volume fractions do not change during a step.
#pragma once

#include <span>

#include "hydro/physics/pressure.hpp"
#include "hydro/state/mixed_cells.hpp"

namespace rankine {

/// The materials of all cells, as a kernel sees them. A pure cell has no parts.
struct Mixtures {
  const Index* starts;  ///< Where each cell's parts start. It is null if no cell can be mixed.
  MaterialPart* parts;

  RANKINE_FUNCTION std::span<MaterialPart> operator[](Cell cell) const {
    if (starts == nullptr) return {};
    return {parts + starts[cell.index], parts + starts[cell.index + 1]};
  }
};

/// As `cell_pressure`, for a cell that may be mixed: p = Σ α p and ρc² = Σ α ρc² over its parts.
/// Each part keeps its own pressure for the energy update.
template <std::size_t N>
RANKINE_FUNCTION CellPressure<Real> mixture_pressure(const CellMotion<Real, N>& cell,
                                                     const CellState<Real>& state,
                                                     std::span<MaterialPart> parts,
                                                     const EosTable& materials, Real dt) {
  if (parts.empty()) return cell_pressure(cell, state, materials, dt);
  Real pressure = 0;
  Real modulus = 0;
  for (MaterialPart& part : parts) {
    // The part is taken as if it filled the cell at its own density.
    const Real mass = part.mass / part.fraction;
    const CellState<Real> alone{
        static_cast<Real>(part.material), mass, 1 / mass, part.energy, 0, 0};
    const CellPressure<Real> own = cell_pressure(cell, alone, materials, dt);
    part.pressure = own.pressure;
    pressure += part.fraction * own.pressure;
    modulus += part.fraction * own.density * own.sound.squared;
  }
  const Real density = state.mass * cell.per_volume;
  return {density, pressure, WaveSpeed<Real>::from_square(modulus / density)};
}

}  // namespace rankine
