#pragma once

#include <memory>

#include "hydro/boundary/boundaries.hpp"
#include "hydro/boundary/open/crossing.hpp"
#include "hydro/remap/workspace.hpp"

namespace rankine {

/// Carries a flushed state from its nodes' positions to new ones that are less than a cell away.
/// hydro/motion chooses them, and docs/remap.md derives the rest. plain_remap.cpp has the simple
/// way, and fast/transport.hpp the fast one. Everything is collective.
class Remap {
 public:
  virtual ~Remap() = default;

  /// Finds the fluxes of a move, and returns the largest share of its volume that any cell would
  /// lose.
  virtual Real sweep(const State& state, const remap::NodeVectors& target) = 0;
  /// Completes the move that was last swept.
  virtual void move(State& state) = 0;

  /// The energy that has entered through the open sides.
  virtual double energy_in() const { return 0; }
};

/// It takes one material, and no side that material crosses.
std::unique_ptr<Remap> make_plain_remap(remap::Workspace& work, const State& state,
                                        Boundaries& boundaries);

template <Geometry G>
std::unique_ptr<Remap> make_fast_remap(remap::Workspace& work, State& state, Boundaries& boundaries,
                                       const ArrayView<const Crossing>& crossings);

}  // namespace rankine
