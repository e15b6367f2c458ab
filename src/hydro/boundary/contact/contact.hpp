#pragma once

#include <memory>

#include "hydro/boundary/kernels.hpp"
#include "hydro/progress.hpp"
#include "hydro/state/breakdown.hpp"
#include "hydro/state/state.hpp"

namespace rankine {

/// Frictionless contact of the moving surface with itself, with other bodies and with the walls.
/// A search links the faces that are near each other, and is repeated as they move. While it finds
/// none, a step has nothing more to do. Every method is collective.
class Contact {
 public:
  /// `checked` has the positions of the last search, if a checkpoint has kept them.
  Contact(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout,
          const State& state, const CheckedPositions& checked, SurfaceChecks& checks);
  ~Contact();

  void save(CheckedPositions& checked) const;

  /// Searches again if this step would outrun the links. Returns `dt`, or less if the surface is so
  /// fast that it would outrun new ones too, or is about to strike another.
  double limit_step(CycleAndTime start, double dt);

  /// Notes a step, and returns its length over that of a usual one.
  double pace_of(double dt);

  // Boundaries calls these in order: the first before it constrains the new velocities, the second
  // if it has gauges, and the last once the step is certain to be completed.

  void push(const boundary::StepView& step,
            const ArrayView<const boundary::Constraint>& constraints,
            const ArrayView<const NodeWalls>& drawn);
  void load_walls(const boundary::StepView& step, const Group<Node>& boundary);
  void find_heat(const boundary::StepView& step);
  void add_heat();

  enum Failure { overlap, cut_by_chord };  ///< The kinds of a WorstCell.

  /// Follows the surface after a step, and at time zero. Returns the deepest node, if contact has
  /// failed to hold one.
  WorstCell after_step(CycleAndTime now);

  /// A cell at which one fluid lay in a groove of another in the last step, if there is one.
  WorstCell corner_of_fluids() const;

  struct Parts;

 private:
  double& usual_step_;
  std::unique_ptr<Parts> parts_;  ///< There are none if no face can move into another.
};

}  // namespace rankine
