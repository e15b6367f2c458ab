#include "hydro/observe/gauges/gauges.hpp"

namespace rankine {
namespace {

constexpr Index most_rows = 128;

}  // namespace

Gauges::Gauges(Core& core, const BoundaryLayout& layout)
    : core_(core), batch_rows_(most_rows), remaps_(core.progress.remaps) {
  std::vector<int> at_points;
  for (int g = 0; g < std::ssize(core.problem.gauges); ++g)
    (core.problem.gauges[g].kind == Gauge::Kind::faces ? on_faces_ : at_points).push_back(g);
  core.progress.gauges.resize(core.problem.gauges.size());
  if (!on_faces_.empty()) batch_rows_ = faces_.emplace(core, layout, on_faces_, most_rows).rows();
  if (!at_points.empty()) points_.emplace(core, layout, at_points, batch_rows_);
}

void Gauges::start() {
  if (points_) points_->request(0, false);
  batch_.push_back({core_.now(), 0, false});
}

void Gauges::before_step(Real) {
  if (points_) points_->sample_if_flushed();
}

void Gauges::observe_last_step() {
  if (points_) points_->sample_beside_cycle();
}

void Gauges::after_step(const TimeStep& step, bool last) {
  is_last_step_ = last;
  if (!points_) return;
  points_->join();
  if (core_.progress.stage != MeshStage::lagrangian || step.is_tangling() || last)
    points_->note_followed_points();
}

void Gauges::observe() {
  const auto row = static_cast<Index>(batch_.size());
  const bool remapped = std::exchange(remaps_, core_.progress.remaps) != core_.progress.remaps;
  if (points_) points_->request(row, remapped);
  if (faces_) faces_->sample(row);
  batch_.push_back({core_.now(), core_.progress.last_dt,
                    remapped && !is_last_step_ && core_.progress.stage == MeshStage::eulerian});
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
    const Point* const of_step = impulses.data() + step * on_faces_.size();
    std::vector<Point> forces(of_step, of_step + on_faces_.size());
    for (Point& force : forces) force = force / batch_[step].dt;
    if (faces_ && batch_[r].dt > 0) count_impulses(of_step, batch_[r], forces);
    append_values(samples.data() + r * samples.size() / count, forces.data(),
                  rows_.emplace_back(GaugeRow{batch_[r].end.cycle, batch_[r].end.time, {}}));
  }
  core_.progress.gauges = core_.mesh.comm.broadcast(core_.progress.gauges);
  if (points_) points_->remember(core_.progress);
  batch_.clear();
  has_rows_ = true;
}

// The force on an Eulerian mesh swings with the nodes' distance from their places, so its mean from
// one remap to the next is shown. In a slow flow that would hide the sound, so it is not.
void Gauges::count_impulses(const Point* impulses, const Step& step, std::vector<Point>& forces) {
  constexpr GlobalId most_steps_in_mean = 32;
  RemapInterval& interval = core_.progress.gauge_interval;
  const bool has_start = !interval.impulses.empty();
  if (step.ends_interval) {
    interval.impulses.resize(on_faces_.size());
    interval.forces.resize(on_faces_.size());
  }
  for (std::size_t f = 0; f < on_faces_.size(); ++f) {
    std::array<double, 4>& total = core_.progress.gauges[on_faces_[f]];
    for (int axis = 0; axis < 3; ++axis) {
      total[axis] += impulses[f][axis];
      if (!step.ends_interval) continue;
      const double before = std::exchange(interval.impulses[f][axis], total[axis]);
      interval.forces[f][axis] = (total[axis] - before) / (step.end.time - interval.time);
    }
  }
  if (step.ends_interval) {
    interval.steps = has_start ? step.end.cycle - interval.cycle : 0;
    interval.cycle = step.end.cycle;
    interval.time = step.end.time;
  }
  if (interval.steps == 0 ||
      greater(interval.steps, step.end.cycle - interval.cycle) > most_steps_in_mean)
    return;
  for (std::size_t f = 0; f < on_faces_.size(); ++f)
    forces[f] = {interval.forces[f][0], interval.forces[f][1], interval.forces[f][2]};
}

void Gauges::append_values(const gauges::Sample* samples, const Point* forces,
                           GaugeRow& row) const {
  row.values.reserve(9 * core_.problem.gauges.size());
  const auto append = [&](const auto& vector) {
    for (int axis = 0; axis < core_.mesh.dimension; ++axis) row.values.push_back(vector[axis]);
  };
  for (std::size_t g = 0; g < core_.problem.gauges.size(); ++g) {
    const Gauge::Kind kind = core_.problem.gauges[g].kind;
    if (kind == Gauge::Kind::faces) {
      append(*forces++);
      append(core_.progress.gauges[g]);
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
