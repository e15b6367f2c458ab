#pragma once

#include <memory>
#include <optional>

#include "hydro/packages/package.hpp"

namespace rankine {

/// Moves the mesh after each Lagrangian step, and carries the material over to it. docs/remap.md
/// derives it. Everything is collective.
class Remap {
 public:
  virtual ~Remap() = default;

  enum class Outcome { stayed, moved, failed };

  virtual void before_step(Real dt) = 0;
  /// It may shorten the next step. After the `last` step, an Eulerian mesh always returns.
  virtual Outcome after_step(const TimeStep& step, bool last) = 0;

  /// Improves an ALE mesh once more, without a step.
  virtual Outcome relax() = 0;

  /// Returns the state that a return to the Eulerian mesh would give, if that succeeds, and
  /// restores the `present` one.
  virtual std::optional<HostState> preview(const HostState& present) = 0;

  /// The energy that material has carried in through the open boundaries, since this object was
  /// made.
  virtual double boundary_energy() const = 0;
};

/// The mesh is Eulerian if the problem says so, and otherwise ALE.
template <Geometry G>
std::unique_ptr<Remap> make_remap(Core& core);

}  // namespace rankine
