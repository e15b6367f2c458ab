#pragma once

#include <optional>

#include "hydro/observe/gauges/face_gauges.hpp"
#include "hydro/observe/gauges/point_gauges.hpp"
#include "hydro/state/breakdown.hpp"

namespace rankine {

/// Samples a problem's gauges on the device in every cycle, and brings them to the host in batches.
/// Everything is collective, and does nothing if the problem has no gauges.
class Gauges {
 public:
  /// Of the progress, they change only their own `record`.
  Gauges(const Queue& queue, Topology& topology, const Problem& problem,
         const BoundaryLayout& layout, const DrawnWalls& walls, const Boundaries& boundaries,
         const Progress& progress, GaugeRecord& record, const Observed& state);

  /// Takes a row of the state, which is that at time zero or at the end of a step. Its energies may
  /// have to wait for one of the next two calls.
  void sample(const Observed& state, bool last);
  void sample_if_flushed(const Observed& state);
  /// Call this after `Cycle::begin`.
  void sample_beside_cycle(const Observed& state);
  /// Call this after `Cycle::advance`, and before the mesh is moved.
  void follow_material(const Observed& state, bool may_be_remapped);

  bool batch_is_full() const { return std::ssize(batch_) == batch_rows_; }
  /// Brings the rows to the host, and the record up to date with them. The state must be flushed.
  void finish_batch(const Observed& state);
  /// See Solver.
  bool has_rows() const { return has_rows_; }
  std::vector<GaugeRow> take_rows();

 private:
  struct Step {
    CycleAndTime end;
    double dt;           ///< It is zero for the sample at time zero.
    bool ends_interval;  ///< Whether an Eulerian mesh returned after it, because that was due.
  };

  /// Adds a step's impulses to the totals, and replaces its forces by means where there are any.
  void count_impulses(const Point* impulses, const Step& step, std::vector<Point>& forces);
  void append_values(const gauges::Sample* samples, const Point* forces, GaugeRow& row) const;

  const Mesh& mesh_;
  const std::vector<Gauge>& gauges_;
  const Boundaries& boundaries_;
  const Progress& progress_;
  GaugeRecord& record_;
  std::optional<gauges::PointGauges> points_;
  std::optional<gauges::FaceGauges> faces_;
  Index batch_rows_;
  GlobalId remaps_;            ///< Their number at the last sample.
  std::vector<int> on_faces_;  ///< The indices of those gauges in the problem.
  std::vector<Step> batch_;
  std::vector<GaugeRow> rows_;  ///< Only the root rank keeps them.
  bool has_rows_ = false;
};

}  // namespace rankine
