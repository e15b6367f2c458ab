#pragma once

#include "hydro/boundary/host/drives.hpp"
#include "hydro/boundary/host/layout.hpp"
#include "hydro/state/positions.hpp"

namespace rankine {

/// The time step, and the node fields that the boundary conditions read and correct during it.
struct NodeStep {
  double time;  ///< The time at the start of the step.
  Real dt;
  const Field<Node, Real3>& midstep_position;
  const Field<Node, Real3>& old_velocity;
  const Field<Node, Real3>& new_velocity;
};

/// The values that the conditions prescribe in a step. Formulas run on the host, so the positions
/// of their faces and nodes go there, and the values come back. That takes a queue of its own, so
/// that a GPU computes the cells meanwhile.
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
  VaryingValues(const Mesh& mesh, const Queue& queue, const BoundaryLayout& layout,
                const Drives& drives);

  /// The velocity and the pressure of each condition. If a velocity varies in space, one for each
  /// of the boundary's nodes follows.
  const NumArray<Real4>& values() const { return values_; }

  /// Call this before a step of length `dt` is queued.
  void locate(const Positions& start, Real dt) const;
  /// Sets the values, and the loads of the faces whose pressure varies in space. Collective.
  void evaluate(double time, Real dt, const NumArray<Real4>& corner_loads) const;

 private:
  const Mesh& mesh_;
  const Drives& drives_;
  std::vector<Site> sites_;
  bool any_;  ///< Whether any rank has a site.
  NumArray<Real4> values_;

  Queue side_queue_;
  NumArray<Site> device_sites_;
  NumArray<Point> positions_;
  /// Those of the conditions and then those of the sites, on the host and on the device.
  NumArray<Real4> results_, arrived_;
};

}  // namespace rankine
