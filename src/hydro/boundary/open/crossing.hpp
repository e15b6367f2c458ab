#pragma once

#include "accel/real3.hpp"

namespace rankine {

/// What an open face remembers from step to step. A checkpoint keeps it.
struct Crossing {
  /// In place of a material, this says that what enters is like the cell's own contents.
  static constexpr int own_contents = -1;

  // The next remap fills the volume that the face has swept inwards with the mean of what has come.
  int material = own_contents;
  Real depth = 0;  ///< How far the face has moved inwards since the last remap.
  Real density = 0;
  Real energy_density = 0;

  Real3 excess{};  ///< The face's velocity in the last step, less that of the state outside.
  Real3 jet{};     ///< The part of that which has lasted, and which is no wave.
};

}  // namespace rankine
