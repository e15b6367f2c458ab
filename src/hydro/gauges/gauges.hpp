#pragma once

#include <optional>

#include "hydro/gauges/face_gauges.hpp"
#include "hydro/gauges/point_gauges.hpp"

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
  void append_values(const gauges::Sample* samples, const Point* impulses, double dt,
                     bool is_own_step, GaugeRow& row);

  Core& core_;
  std::optional<gauges::PointGauges> points_;
  std::optional<gauges::FaceGauges> faces_;
  Index batch_rows_;
  GlobalId remaps_;  ///< Their number at the last sample.
  struct Step {
    CycleAndTime end;
    double dt;  ///< It is zero for the sample at time zero.
  };
  std::vector<Step> batch_;
  std::vector<GaugeRow> rows_;  ///< Only the root rank keeps them.
  bool has_rows_ = false;
};

}  // namespace rankine
