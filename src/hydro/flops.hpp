// The main kernels' floating-point operations for one item of an ideal gas, for the profile.
// Nsight Compute counted them: adds, multiplies, and twice the fused multiply-adds, including
// those that make up divisions and roots. They leave out the viscosity, which
// a cell skips unless it is compressed or long.
#pragma once

#include <cstddef>

namespace rankine::flops {

template <std::size_t N>
inline constexpr double recomputing_cell = N == 8 ? 1928 : 449;
template <std::size_t N>
inline constexpr double storing_cell = N == 8 ? 1214 : 334;
template <std::size_t N>
inline constexpr double plain_cell = N == 8 ? 1082 : 275;
inline constexpr double node_update = 25;

}  // namespace rankine::flops
