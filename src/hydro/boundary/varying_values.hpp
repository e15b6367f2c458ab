#pragma once

#include "hydro/boundary/host/drives.hpp"
#include "hydro/boundary/host/layout.hpp"
#include "mesh/field.hpp"

namespace rankine {

/// The time step, and the node fields that the boundary conditions read and correct during it.
struct NodeStep {
  double time;  ///< The time at the start of the step.
  Real dt;
  const Field<Node, Real3>& midstep_position;
  const Field<Node, Real3>& old_velocity;
  const Field<Node, Real3>& new_velocity;
};

/// The boundary values that vary in space. Formulas run on the host, so in each step the positions
/// of their faces and nodes go there, and the values come back.
class VaryingValues {
 public:
  /// A corner of a face with a pressure, or a node with a velocity.
  struct Site {
    FaceNodes nodes;
    int corner;  ///< It is -1 for a node, which is then the first of `nodes`.
    int condition;
    Index index;           ///< That of the term, or of the node among the boundary's.
    Point shift;           ///< A periodic copy takes the value at its primary.
    bool is_held = false;  ///< Whether it is a node that takes no share of its velocity.
  };

  /// Collective.
  VaryingValues(const Mesh& mesh, const Queue& queue, const BoundaryLayout& layout);

  /// The number of values that must follow those of the conditions: one for each boundary node, or
  /// none.
  Index node_values() const { return node_values_; }

  /// Collective.
  void evaluate(const Drives& drives, const NodeStep& step, const NumArray<Real4>& corner_loads,
                const NumArray<Real4>& values) const;

 private:
  const Mesh& mesh_;
  std::vector<Site> sites_;
  bool any_;  ///< Whether any rank has a site.
  Index node_values_;
  NumArray<Site> device_sites_;
  NumArray<Point> positions_;
  NumArray<Real4> results_;
};

}  // namespace rankine
