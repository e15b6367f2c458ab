#pragma once

#include <array>

#include "hydro/problem.hpp"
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

}  // namespace rankine
