// The floating-point operations of each main stage for one item, for the profile. Nsight Compute
// counted them in the decks of benchmarks/width_decks.py: adds, multiplies, and twice the fused
// multiply-adds, including those that make up divisions and roots. A ring is given a planar cell's
// counts. Where a kernel has branches, another flow may take somewhat more or fewer.
#pragma once

#include <cstddef>

#include "hydro/physics/cell_geometry.hpp"

namespace rankine::flops {

template <std::size_t N>
inline constexpr double fluid_cell = N == 8 ? 1298 : 488;
template <std::size_t N>
inline constexpr double solid_cell = N == 8 ? 2343 : 1066;
/// What gravity adds to a cell.
template <std::size_t N>
inline constexpr double weight = N == 8 ? 1738 : 878;
/// The two ways of finding the work of the last step's forces.
template <std::size_t N>
inline constexpr double recomputed_work = N == 8 ? 866 : 177;
template <std::size_t N>
inline constexpr double stored_work = N == 8 ? 132 : 57;
inline constexpr double node_update = 27;

struct Remap {
  double donors;
  double sweeps;  ///< The part of `fluxes` that a cell at rest has too.
  double fluxes, gather, edges, gradients, momentum, heat;
  double mixed, parts, closure, share_work;  ///< For each mixed cell, or each at an interface.
  double quality, rezone;
};

constexpr Remap of_remap(Geometry geometry) {
  return geometry == Geometry::spatial
             ? Remap{154, 804, 1463, 56, 8, 1000, 299, 47, 4099, 2330, 989, 691, 1934, 9281}
             : Remap{37, 113, 432, 43, 4, 406, 142, 31, 1890, 667, 655, 535, 803, 3268};
}

}  // namespace rankine::flops
