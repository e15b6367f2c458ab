#pragma once

#include "accel/simd/real2.hpp"
#include "hydro/boundary/contact/contact.hpp"
#include "hydro/boundary/host/drives.hpp"
#include "hydro/boundary/kernels.hpp"
#include "hydro/boundary/varying_values.hpp"
#include "hydro/boundary/wall_gaps.hpp"

namespace rankine {

/// Applies the boundary conditions to the nodes, and adds up the work that the conditions do.
class Boundaries {
 public:
  /// Collective.
  Boundaries(const Mesh& mesh, const Problem& problem, const State& state,
             const BoundaryLayout& layout, const DrawnWalls& walls, const Drives& drives,
             Contact& contact);

  /// Makes the velocities at time zero obey the conditions. That counts as no work.
  void constrain_initial();

  /// Whether the next two need a flushed state. Only WallGaps do.
  bool reads_cells() const { return gaps_.has_value(); }
  void before_step(Real dt) const;
  void after_step(Real dt) const;

  /// Corrects the new velocities, which so far follow from the cells' forces alone.
  void apply(const NodeStep& step);
  /// Records the work of the last `apply`. Call it only once that step is certain to be completed.
  void count_work();

  /// The work done since this object was constructed. Collective.
  double work() const;

  /// A shear stress and a pressure for each corner of each face. OpenSides sets those of its faces.
  const NumArray<Real4>& corner_loads() const { return corner_loads_; }

  // The next three are for gauges.

  /// From now on, each step keeps the impulse of the material on the boundary at each of `nodes()`.
  /// Collective.
  void record_impulses();
  const NumArray<Real3>& impulses() const { return impulses_; }
  /// The views of the conditions at the nodes.
  boundary::FindConstraints conditions() const;

  // The rest is for the remap. All of it is collective.

  /// Call this before a remap moves the nodes to the target.
  void before_remap(const State& state, const FieldView<Node, const Real3>& target);
  /// Applies the conditions to the remapped velocities, and adds the heat per unit mass to the
  /// first number of each node.
  void after_remap(const State& state, const FieldView<Node, Real2>& heat);
  const Group<Node>& nodes() const { return nodes_; }
  /// Sets the projection of each of those nodes onto its walls, as they are now or were drawn.
  void find_wall_projections(const NumArray<Real3x3>& projections, bool as_drawn = false);
  void return_to_curved_walls(const State& state, const Field<Node, Real3>& target) const;
  /// Lets the nodes slide round the corners that protrude into the flow.
  void redraw_for_eulerian_mesh(const Problem& problem);
  bool walls_sweep_volume() const { return walls_sweep_volume_; }

 private:
  void find_constraints(const State& state, const Field<Node, Real3>& position);
  void constrain_nodes(const boundary::StepView& step);
  void follow_curved_walls(const boundary::StepView& step);
  void push_solids(const boundary::StepView& step);
  void share_reaction_work(const boundary::StepView& step);
  CurvedWalls curved_walls() const { return {trees_.data(), facets_.data(), unit_cell_}; }

  const Mesh& mesh_;
  Contact& contact_;
  bool separates_;
  /// A wall that is curved or separates has a reaction, whose work goes to the cells as heat.
  bool has_reactions_;
  /// Whether the faces must be measured in every step, as they must for a pressure or a reaction.
  bool areas_change_;
  bool walls_sweep_volume_;
  bool records_impulses_ = false;

  const State& state_;
  NumArray<BoundaryFace> faces_;
  NumArray<Real4> corner_loads_;
  NumArray<boundary::Term> terms_;
  Assembly areas_;
  /// The energy that each face corner returns to its cell from a reaction.
  NumArray<Real> heats_;
  NumArray<TreeNode> trees_;
  NumArray<WallFacet> facets_;
  UnitCell unit_cell_;
  std::optional<Assembly> term_positions_;  ///< Only reactions on a periodic mesh need them.
  // Only curved walls under gravity need these two.
  std::optional<Assembly> pushes_;
  std::optional<NumArray<Corners>> face_cells_;
  std::optional<WallGaps> gaps_;
  VaryingValues varying_;

  // The arrays that follow have an element for each node of this group.
  Group<Node> nodes_;
  NumArray<NodeDrive> node_drives_;
  NumArray<NodeWalls> drawn_;
  NumArray<std::array<Index, 3>> last_facets_;
  NumArray<Real3> reactions_;
  NumArray<boundary::Constraint> constraints_;
  NumArray<Real3> saved_velocity_;
  NumArray<Real3> impulses_;
  NumArray<double> work_;
  NumArray<double> next_work_;
};

}  // namespace rankine
