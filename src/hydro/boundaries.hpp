#pragma once

#include "accel/exact_sum.hpp"
#include "hydro/boundary_kernels.hpp"
#include "hydro/state.hpp"

namespace rankine {

/// The nodes in the course of one step.
struct NodeStep {
  double time;  ///< At its start.
  Real dt;
  const Field<Node, Real3>& midstep_position;
  const Field<Node, Real3>& old_velocity;
  const Field<Node, Real3>& new_velocity;
};

/// Applies the boundary conditions to the nodes, and keeps count of the work that they do.
class Boundaries {
 public:
  /// Collective.
  Boundaries(const Mesh& mesh, const Problem& problem, const State& state,
             const BoundaryLayout& layout);

  /// Makes the velocities at time zero obey the conditions. That counts as no work.
  void constrain_initial(const State& state);

  /// Corrects the new velocities, which so far follow from the cells' forces alone.
  void apply(const NodeStep& step);
  /// Counts the work of the last `apply`, once its step is sure to be taken.
  void count_work() { std::swap(work_, next_work_); }

  /// Shortens a step over which the conditions change by more than the cells behind them can
  /// follow. Cold cells at rest set no limit of their own.
  double limit_step(double time, double dt) const;

  /// At this rank's own nodes, since this object was made.
  ExactSum work() const;

 private:
  void find_constraints(const Field<Node, Real3>& position);
  void load_values(double pressure_time, double velocity_time);

  int dimension_;
  Index owned_nodes_;
  std::vector<BoundaryCondition> conditions_;
  bool driven_;
  bool areas_change_;
  double thinnest_;
  double least_density_;

  Field<Node, Real> node_mass_;
  NumArray<BoundaryFace> faces_;
  NumArray<BoundaryTerm> terms_;
  Assembly areas_;
  Group<Node> nodes_;
  NumArray<boundary::Constraint> constraints_;
  NumArray<Real4> values_;  ///< Of each condition: its velocity and its pressure.
  NumArray<double> work_;   ///< At each node of the group.
  NumArray<double> next_work_;
};

}  // namespace rankine
