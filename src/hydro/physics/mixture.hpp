// The materials of a mixed cell, and their one pressure. closure.hpp says how they deform.
#pragma once

#include <span>

#include "hydro/eos.hpp"
#include "mesh/corners.hpp"

namespace rankine {

/// One material's part of a mixed cell. The cell's own fields hold the total mass, the mean
/// specific energy and the material with the largest volume.
struct MaterialPart {
  Real fraction;  ///< α, its share of the cell's volume.
  Real mass;
  Real energy;  ///< The internal energy per unit mass.
  int material;

  // The rest is work space, and is not part of the state.
  Real volume = 0;                        ///< At the start of the last step or remap.
  Real pressure = 0;                      ///< At the start of the last step.
  Real modulus = 0;                       ///< K = ρc², at the same time.
  Real cohesion = 1;                      ///< δ, at the same time.
  Real strain = 0;                        ///< ΔV/V since then.
  std::array<Real, max_sides> outflow{};  ///< The volume that a remap takes out through each side.
};

/// The pressure of a cell that has this volume. In a mixed one it is Σ α p over the parts.
RANKINE_FUNCTION Real mixture_pressure(std::span<const MaterialPart> parts,
                                       std::span<const Eos> equations, int material, Real mass,
                                       Real energy, Real volume) {
  const auto pressure_of = [&](int index, Real density, Real specific_energy) {
    return equations[index].at(density, 1 / density, specific_energy).pressure;
  };
  Real pressure = parts.empty() ? pressure_of(material, mass / volume, energy) : 0;
  for (const MaterialPart& part : parts)
    pressure += part.fraction *
                pressure_of(part.material, part.mass / (part.fraction * volume), part.energy);
  return pressure;
}

}  // namespace rankine
