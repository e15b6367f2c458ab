// The main kernels' floating-point operations for one item of an ideal gas, for the profile.
// Nsight Compute counted them: adds, multiplies, and twice the fused multiply-adds, including
// those that make up divisions and roots.
#pragma once

#include <cstddef>

namespace rankine::flops {

template <std::size_t N>
inline constexpr double recomputing_cell = N == 8 ? 2393 : 689;
template <std::size_t N>
inline constexpr double storing_cell = N == 8 ? 1491 : 523;
template <std::size_t N>
inline constexpr double plain_cell = N == 8 ? 1321 : 434;
inline constexpr double node_update = 25;

}  // namespace rankine::flops
