// The materials of a mixed cell, and their one pressure. closure.hpp says how they deform.
#pragma once

#include <span>

#include "hydro/eos.hpp"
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

/// p = Σ α p over the parts of a cell that has this volume.
RANKINE_FUNCTION Real mixture_pressure(std::span<const MaterialPart> parts, const Eos* equations,
                                       Real volume) {
  Real pressure = 0;
  for (const MaterialPart& part : parts) {
    const Real density = part.mass / (part.fraction * volume);
    pressure +=
        part.fraction * equations[part.material].at(density, 1 / density, part.energy).pressure;
  }
  return pressure;
}

}  // namespace rankine
