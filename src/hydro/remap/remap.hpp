#pragma once

#include <memory>

#include "hydro/packages/package.hpp"
#include "hydro/remap/sweep.hpp"

namespace rankine {

/// Carries the state from the nodes' positions to new ones that are less than a cell away.
/// hydro/motion chooses them, and docs/remap.md derives the rest. Everything is collective.
class Remap {
 public:
  virtual ~Remap() = default;

  /// These two bring the parts of the mixed cells through a step. They need a flushed state.
  virtual void before_step(Real dt) = 0;
  virtual void after_step() = 0;
  /// Call this when the state's parts have been replaced.
  virtual void adopt_parts() = 0;

  /// Finds the fluxes of a move, and returns the largest share of its volume that any cell would
  /// lose.
  virtual Real sweep(const remap::Towards& target) = 0;
  /// Completes the move that was last swept.
  virtual void move() = 0;

  /// The energy that has entered through the open sides of each cell that has some.
  virtual const NumArray<double>& energy_in() const = 0;

  const remap::RemapMesh& mesh() const { return arrays_; }
  remap::NodeVectors initial_position() const { return arrays_.initial_position.read(); }

  // The choice of a target borrows the next three between two moves.

  virtual const remap::Records& fill_paths(const remap::Towards& from,
                                           const remap::Towards& to) = 0;
  virtual Real* cell_values() const = 0;
  virtual Real largest_cell_value() const = 0;

 protected:
  Remap(const Core& core, const remap::Layout& layout)
      : arrays_(core.state.queue, core.mesh, layout) {}

 private:
  remap::RemapMesh arrays_;
};

template <Geometry G>
std::unique_ptr<Remap> make_remap(Core& core, const remap::Layout& layout);

}  // namespace rankine
