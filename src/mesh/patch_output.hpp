#pragma once

#include <array>

#include "accel/real4.hpp"

namespace rankine {

/// What a patch kernel returns for a cell.
template <class T, int Corners>
struct CellOutput {
  std::array<Vector4<T>, Corners> corners;  ///< Summed at the nodes.
  T measure;                                ///< Not negative. Its maximum is kept.
};

/// Where one patch's results go.
struct PatchOutput {
  Real4* slot_sums;
  Real* patch_maxima;
  Index patch;
};

}  // namespace rankine
