// The floating-point operations of each main stage for one item, for the profile. Nsight Compute
// counted them in the benchmark's cases and in their planar twins: adds, multiplies, and twice the
// fused multiply-adds, including those that make up divisions and roots. Where a kernel has
// branches, another flow may take somewhat more or fewer.
#pragma once

#include <cstddef>

#include "hydro/physics/cell_geometry.hpp"

namespace rankine::flops {

template <std::size_t N>
inline constexpr double fluid_cell = N == 8 ? 1082 : 275;
template <std::size_t N>
inline constexpr double solid_cell = N == 8 ? 2000 : 500;
/// The two ways of finding the work of the last step's forces.
template <std::size_t N>
inline constexpr double recomputed_work = N == 8 ? 846 : 174;
template <std::size_t N>
inline constexpr double stored_work = N == 8 ? 132 : 59;
inline constexpr double node_update = 25;

struct Remap {
  double donors;
  double sweeps;  ///< The part of `fluxes` that a cell at rest has too.
  double fluxes, gather, edges, gradients, momentum, heat;
  double mixed, parts, closure, share_work;  ///< For each mixed cell, or each at an interface.
  double quality, rezone;
};

constexpr Remap of_remap(Geometry geometry) {
  return geometry == Geometry::spatial ? Remap{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}
                                       : Remap{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
}

}  // namespace rankine::flops
