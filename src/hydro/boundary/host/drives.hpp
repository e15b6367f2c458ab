#pragma once

#include <vector>

#include "accel/real4.hpp"
#include "hydro/problem.hpp"
#include "mesh/mesh.hpp"

namespace rankine {

/// The values that the boundary conditions prescribe, and the steps that resolve
/// them. Every rank evaluates the same formulas at the same times, so if one throws, all do.
class Drives {
 public:
  /// `conditions` holds the index of each outer face's condition. Collective.
  Drives(const Mesh& mesh, const Problem& problem, const std::vector<int>& conditions);

  Index condition_count() const { return static_cast<Index>(conditions_.size()); }
  /// Whether any condition is a pressure or a velocity.
  bool any() const;

  /// For each condition that is uniform in space, its velocity at the end of the step and its
  /// pressure at the middle. For a noisy trace, each is the mean over a step centred there.
  std::vector<Real4> values(double time, double dt) const;

  /// That of one condition, at a position.
  Real4 value(int condition, const Point& position, double time, double dt) const;

  /// One of the values of the state outside a condition's open faces.
  Point at_midstep(int condition, const BoundaryValue& value, const Point& position, double time,
                   double dt) const;

  struct Step {
    double dt;
    bool ends_at_kink;  ///< If so, it was shortened to end at a point of a table.
  };
  /// Shortens a step until it resolves every formula, in a run that lasts until `end`. Throws a
  /// Breakdown once the run has reached a time at which a formula is not finite.
  Step limit_step(double time, double dt, double end);

 private:
  /// A step takes a node's velocity at its end, and the others at its middle.
  enum class Quantity { node_velocity, outside_velocity, pressure, density };

  struct Drive {
    int condition;
    Quantity quantity;
    BoundaryValue value;
    Point position;    ///< A value that varies in space has a drive at each of a few faces.
    double range = 0;  ///< Its maximum minus its minimum over the run.
    double noise = 0;  ///< The height of its table's noise, if that is too much to ignore.

    Point operator()(double time) const { return value.at(position, time); }
    std::vector<double> kinks(double from, double to) const;
  };

  /// The value at the time `when` in a step, or its mean about that time if it is noisy.
  Point sample(int condition, const BoundaryValue& value, const Point& position, double when,
               double time, double dt) const;
  static void scan(Drive& drive, double end);

  bool resolves(const Drive& drive, double time, double dt, double end) const;
  bool resolves_noisy(const Drive& drive, double time, double dt) const;

  bool cells_can_follow(const Drive& drive, double time, double dt,
                        const std::vector<Point>& samples) const;

  std::vector<BoundaryCondition> conditions_;
  std::vector<Drive> drives_;
  double scanned_end_ = 0;  ///< The end time for which the drives were scanned.

  // These are minima over the cells next to the driven faces, at time zero.
  double thinnest_;
  double least_density_;
};

}  // namespace rankine
