#include "hydro/observe/gauges/gauges.hpp"

namespace rankine {
namespace {

constexpr Index most_rows = 128;

}  // namespace

Gauges::Gauges(const Queue& queue, Topology& topology, const Problem& problem,
               const BoundaryLayout& layout, const DrawnWalls& walls, const Boundaries& boundaries,
               const Progress& progress, GaugeRecord& record, const Observed& state)
    : mesh_(topology.mesh()),
      gauges_(problem.gauges),
      boundaries_(boundaries),
      progress_(progress),
      record_(record),
      batch_rows_(most_rows),
      remaps_(progress.remaps) {
  std::vector<int> at_points;
  for (int g = 0; g < std::ssize(gauges_); ++g)
    (gauges_[g].kind == Gauge::Kind::faces ? on_faces_ : at_points).push_back(g);
  record.gauges.resize(gauges_.size());
  if (!on_faces_.empty())
    batch_rows_ = faces_.emplace(queue, mesh_, problem, layout, walls, on_faces_, most_rows).rows();
  if (!at_points.empty())
    points_.emplace(queue, topology, problem, progress, state.x, at_points, batch_rows_);
}

void Gauges::sample(const Observed& state, bool last) {
  if (gauges_.empty()) return;
  const auto row = static_cast<Index>(batch_.size());
  const auto dt = static_cast<Real>(progress_.last_dt);
  const bool remapped = std::exchange(remaps_, progress_.remaps) != progress_.remaps;
  if (points_) points_->request(row, remapped, dt);
  sample_if_flushed(state);
  if (faces_ && dt > 0) faces_->sample(boundaries_, row, dt);
  batch_.push_back({{progress_.cycle, progress_.time},
                    progress_.last_dt,
                    remapped && !last && progress_.stage == MeshStage::eulerian});
}

void Gauges::sample_if_flushed(const Observed& state) {
  if (points_) points_->sample_if_flushed(state);
}

void Gauges::sample_beside_cycle(const Observed& state) {
  if (points_) points_->sample_beside_cycle(state);
}

void Gauges::follow_material(const Observed& state, bool may_be_remapped) {
  if (points_) points_->join();
  if (points_ && may_be_remapped) points_->note_followed_points(state.x);
}

void Gauges::finish_batch(const Observed& state) {
  if (batch_.empty()) return;
  const std::size_t count = batch_.size();
  const auto samples = points_ ? points_->gather(state, static_cast<Index>(count))
                               : std::span<const gauges::Sample>();
  const auto impulses = faces_ ? faces_->gather(static_cast<Index>(count)) : std::vector<Point>();
  for (std::size_t r = 0; mesh_.comm.is_root() && r < count; ++r) {
    // The first row has no step, and shows the force of the one after it.
    const std::size_t step = batch_[r].dt > 0 || count == 1 ? r : 1;
    const Point* const of_step = impulses.data() + step * on_faces_.size();
    std::vector<Point> forces(of_step, of_step + on_faces_.size());
    for (Point& force : forces) force = force / batch_[step].dt;
    if (faces_ && batch_[r].dt > 0) count_impulses(of_step, batch_[r], forces);
    append_values(samples.data() + r * samples.size() / count, forces.data(),
                  rows_.emplace_back(GaugeRow{batch_[r].end.cycle, batch_[r].end.time, {}}));
  }
  record_.gauges = mesh_.comm.broadcast(record_.gauges);
  if (points_) points_->remember(record_);
  batch_.clear();
  has_rows_ = true;
}

// The force on an Eulerian mesh swings with the nodes' distance from their places, so its mean from
// one remap to the next is shown. In a slow flow that would hide the sound, so it is not.
void Gauges::count_impulses(const Point* impulses, const Step& step, std::vector<Point>& forces) {
  constexpr GlobalId most_steps_in_mean = 32;
  RemapInterval& interval = record_.gauge_interval;
  const bool has_start = !interval.impulses.empty();
  if (step.ends_interval) {
    interval.impulses.resize(on_faces_.size());
    interval.forces.resize(on_faces_.size());
  }
  for (std::size_t f = 0; f < on_faces_.size(); ++f) {
    std::array<double, 4>& total = record_.gauges[on_faces_[f]];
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
  row.values.reserve(9 * gauges_.size());
  const auto append = [&](const auto& vector) {
    for (int axis = 0; axis < mesh_.dimension; ++axis) row.values.push_back(vector[axis]);
  };
  for (std::size_t g = 0; g < gauges_.size(); ++g) {
    const Gauge::Kind kind = gauges_[g].kind;
    if (kind == Gauge::Kind::faces) {
      append(*forces++);
      append(record_.gauges[g]);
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

std::vector<GaugeRow> Gauges::take_rows() {
  has_rows_ = false;
  return std::exchange(rows_, {});
}

}  // namespace rankine
