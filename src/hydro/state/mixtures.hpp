#pragma once

#include <span>

#include "accel/array_view.hpp"
#include "hydro/physics/mixture.hpp"

namespace rankine {

/// The materials of all cells, as a kernel sees them. A pure cell has no parts.
template <class Part>
struct MixturesOf {
  ArrayView<const Index>
      starts;  ///< Where each cell's parts start. It is empty if none can be mixed.
  ArrayView<Part> parts;

  RANKINE_FUNCTION std::span<Part> operator[](Cell cell) const {
    if (starts.size() == 0) return {};
    return {parts.data() + starts[cell.index], parts.data() + starts[cell.index + 1]};
  }
};
using Mixtures = MixturesOf<MaterialPart>;

}  // namespace rankine
