#pragma once

#include <optional>

#include "hydro/observe/gauges/face_gauges.hpp"
#include "hydro/observe/gauges/point_gauges.hpp"

namespace rankine {

/// Samples a problem's gauges on the device in every cycle, and brings them to the host in batches.
class Gauges final : public Package {
 public:
  Gauges(Core& core, const BoundaryLayout& layout);

  /// Takes the sample at time zero, once the core has its cycle.
  void start();

  void before_step(Real dt) override;
  void after_step(const TimeStep& step, bool last) override;
  void observe() override;
  void observe_last_step() override;

  /// Brings the rows to the host, and the core's progress up to date with them.
  void finish_batch();
  /// See Solver.
  bool has_rows() const { return has_rows_; }
  std::vector<GaugeRow> take_rows(bool all);

 private:
  struct Step {
    CycleAndTime end;
    double dt;           ///< It is zero for the sample at time zero.
    bool ends_interval;  ///< Whether an Eulerian mesh returned after it, because that was due.
  };

  /// Adds a step's impulses to the totals, and replaces its forces by means where there are any.
  void count_impulses(const Point* impulses, const Step& step, std::vector<Point>& forces);
  void append_values(const gauges::Sample* samples, const Point* forces, GaugeRow& row) const;

  Core& core_;
  std::optional<gauges::PointGauges> points_;
  std::optional<gauges::FaceGauges> faces_;
  Index batch_rows_;
  GlobalId remaps_;  ///< Their number at the last sample.
  bool is_last_step_ = false;
  std::vector<int> on_faces_;  ///< The indices of those gauges in the problem.
  std::vector<Step> batch_;
  std::vector<GaugeRow> rows_;  ///< Only the root rank keeps them.
  bool has_rows_ = false;
};

}  // namespace rankine
