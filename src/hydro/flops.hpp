// The main kernels' floating-point operations for one item of an ideal gas, for the profile.
// Nsight Compute counted them: adds, multiplies, and twice the fused multiply-adds, including
// those that make up divisions and roots.
#pragma once

#include <cstddef>

namespace rankine::flops {

template <std::size_t N>
inline constexpr double fused_cell = N == 8 ? 2300 : 900;
template <std::size_t N>
inline constexpr double plain_cell = N == 8 ? 1300 : 600;
inline constexpr double fused_node = 40;

}  // namespace rankine::flops
