#pragma once

#include "hydro/problem.hpp"
#include "hydro/state/mixtures.hpp"
#include "hydro/state/positions.hpp"

namespace rankine {

/// All that a watcher is given of the state. Nothing in it can be written. It is valid until the
/// state next changes.
struct Observed {
  Positions x;
  FieldView<Cell, const MaterialId> material;
  FieldView<Cell, const Real> mass;
  FieldView<Cell, const Real> energy;  ///< Unless the state is flushed, it is that of a step ago.
  MixturesOf<const MaterialPart> mixtures;
  ArrayView<const Eos> equations;

  bool is_flushed() const { return x.lag == 0; }
};

}  // namespace rankine
