#include "hydro/gauges/gauges.hpp"

namespace rankine {
namespace {

constexpr Index most_rows = 128;

}  // namespace

Gauges::Gauges(Core& core, const BoundaryLayout& layout)
    : core_(core), batch_rows_(most_rows), remaps_(core.progress.remaps) {
  std::vector<int> at_points;
  std::vector<int> on_faces;
  for (int g = 0; g < std::ssize(core.problem.gauges); ++g)
    (core.problem.gauges[g].kind == Gauge::Kind::faces ? on_faces : at_points).push_back(g);
  core.progress.gauges.resize(core.problem.gauges.size());
  if (!on_faces.empty()) batch_rows_ = faces_.emplace(core, layout, on_faces, most_rows).rows();
  if (!at_points.empty()) points_.emplace(core, layout, at_points, batch_rows_);
}

void Gauges::start() {
  if (points_) points_->request(0, false);
  batch_.push_back({core_.now(), 0});
}

void Gauges::before_step(Real) {
  if (points_) points_->sample_if_flushed();
}

void Gauges::observe_last_step() {
  if (points_) points_->sample_beside_cycle();
}

void Gauges::after_step(const TimeStep& step, bool last) {
  if (!points_) return;
  points_->join();
  if (core_.progress.remapping || step.is_tangling() || last) points_->note_followed_points();
}

void Gauges::observe() {
  const auto row = static_cast<Index>(batch_.size());
  if (points_)
    points_->request(row, std::exchange(remaps_, core_.progress.remaps) != core_.progress.remaps);
  if (faces_) faces_->sample(row);
  batch_.push_back({core_.now(), core_.progress.last_dt});
  if (row + 1 == batch_rows_) finish_batch();
}

void Gauges::finish_batch() {
  if (batch_.empty()) return;
  core_.cycle->flush();
  const std::size_t count = batch_.size();
  const auto samples =
      points_ ? points_->gather(static_cast<Index>(count)) : std::span<const gauges::Sample>();
  const auto impulses = faces_ ? faces_->gather(static_cast<Index>(count)) : std::vector<Point>();
  for (std::size_t r = 0; core_.mesh.comm.is_root() && r < count; ++r) {
    // The first row has no step, and shows the force of the one after it.
    const std::size_t step = batch_[r].dt > 0 || count == 1 ? r : 1;
    append_values(samples.data() + r * samples.size() / count,
                  impulses.data() + step * impulses.size() / count, batch_[step].dt,
                  batch_[r].dt > 0,
                  rows_.emplace_back(GaugeRow{batch_[r].end.cycle, batch_[r].end.time, {}}));
  }
  core_.progress.gauges = core_.mesh.comm.broadcast(core_.progress.gauges);
  if (points_) points_->remember(core_.progress);
  batch_.clear();
  has_rows_ = true;
}

void Gauges::append_values(const gauges::Sample* samples, const Point* impulses, double dt,
                           bool is_own_step, GaugeRow& row) {
  row.values.reserve(9 * core_.problem.gauges.size());
  const auto append = [&](const auto& vector) {
    for (int axis = 0; axis < core_.mesh.dimension; ++axis) row.values.push_back(vector[axis]);
  };
  for (std::size_t g = 0; g < core_.problem.gauges.size(); ++g) {
    const Gauge::Kind kind = core_.problem.gauges[g].kind;
    if (kind == Gauge::Kind::faces) {
      const Point impulse = *impulses++;
      std::array<double, 4>& total = core_.progress.gauges[g];
      for (int axis = 0; is_own_step && axis < 3; ++axis) total[axis] += impulse[axis];
      append(impulse / dt);
      append(total);
      continue;
    }
    const gauges::Sample& sample = *samples++;
    const auto first = std::ssize(row.values);
    row.values.insert(row.values.end(), {sample.pressure, sample.density, sample.energy});
    append(sample.velocity);
    if (kind == Gauge::Kind::following) append(sample.position);
    if (sample.cell < 0) std::fill(row.values.begin() + first, row.values.end(), NAN);
  }
}

std::vector<GaugeRow> Gauges::take_rows(bool all) {
  if (all) finish_batch();
  has_rows_ = false;
  return std::exchange(rows_, {});
}

}  // namespace rankine
