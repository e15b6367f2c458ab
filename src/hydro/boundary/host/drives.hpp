#pragma once

#include <vector>

#include "accel/real4.hpp"
#include "hydro/problem.hpp"
#include "mesh/mesh.hpp"

namespace rankine {

/// The pressures and velocities that the boundary conditions prescribe, and the steps that resolve
/// them. Every rank evaluates the same formulas at the same times, so if one throws, all do.
class Drives {
 public:
  /// `conditions` holds the index of each outer face's condition. Collective.
  Drives(const Mesh& mesh, const Problem& problem, const std::vector<int>& conditions,
         std::span<const Real> cell_mass);

  Index condition_count() const { return static_cast<Index>(conditions_.size()); }
  bool any() const { return !drives_.empty(); }

  /// For each condition that is uniform in space, its velocity at the end of the step and its
  /// pressure at the middle. For a noisy trace, each is the mean over a step centred there.
  std::vector<Real4> values(double time, double dt) const;

  /// That of one condition, at a position.
  Real4 value(int condition, const Point& position, double time, double dt) const;

  struct Step {
    double dt;
    bool ends_at_kink;  ///< If so, it was shortened to end at a point of a table.
  };
  /// Shortens a step until it resolves every formula, in a run that lasts until `end`. Throws a
  /// Breakdown once the run has reached a time at which a formula is not finite.
  Step limit_step(double time, double dt, double end);

 private:
  struct Drive {
    int condition;
    bool is_pressure;
    BoundaryValue value;
    Point position;    ///< A value that varies in space has a drive at each of a few faces.
    double range = 0;  ///< Its maximum minus its minimum over the run.
    double noise = 0;  ///< The height of its table's noise, if that is too much to ignore.

    Point operator()(double time) const { return value.at(position, time); }
    std::vector<double> kinks(double from, double to) const;
  };

  static void scan(Drive& drive, double end);

  bool resolves(const Drive& drive, double time, double dt, double end) const;
  bool resolves_noisy(const Drive& drive, double time, double dt) const;

  bool cells_can_follow(const Drive& drive, double time, double dt,
                        const std::vector<Point>& samples) const;

  std::vector<BoundaryCondition> conditions_;
  std::vector<Drive> drives_;
  double scanned_end_ = 0;  ///< The end time for which the drives were scanned.

  // These are minima over the cells next to the driven faces, taken when this object is
  // constructed.
  double thinnest_;
  double least_density_;
};

}  // namespace rankine
