#include "hydro/boundary/host/drives.hpp"

#include <utility>

#include "accel/reducers.hpp"
#include "accel/system/host_loops.hpp"
#include "hydro/boundary/host/noise.hpp"
#include "hydro/setup/regions.hpp"
#include "hydro/state/breakdown.hpp"
#include "hydro/state/host_geometry.hpp"
#include "mesh/search/bounds.hpp"

namespace rankine {
namespace {

/// At this rate, a pulse that lasts 1e-5 of the run is sampled at least twice.
constexpr double samples_per_run = 1 << 18;
/// A step this short, as a fraction of the run, counts as resolving any formula. A jump within it
/// changes the impulse of the pulse above by under 1%.
constexpr double shortest_step = 4e-8;

/// A step may stray from a table by this share of its range.
constexpr double table_tolerance = 2e-3;

/// Noise below this share of the tolerance does not shorten a step, even at its highest peaks.
constexpr double negligible_noise = 0.25;

std::vector<double> kinks_of(const BoundaryValue& value, const Point& position, double from,
                             double to) {
  return value.kinks ? value.kinks(position, from, to) : std::vector<double>();
}

/// A kink that is this close to a step's start or end has been reached already, and is left out.
std::vector<double> kinks_in_step(const BoundaryValue& value, const Point& position, double time,
                                  double dt) {
  const double margin = greater(1e-6 * dt, 2e-8 * time);
  if (dt <= 2 * margin) return {};
  return kinks_of(value, position, time + margin, time + dt - margin);
}

/// The mean over the part after time zero of a stretch of time that has this middle.
Point mean_about(const BoundaryValue& value, const Point& position, double middle, double length) {
  const double from = greater(middle - length / 2, 0.0);
  const double to = middle + length / 2;
  if (to <= from) return value.at(position, 0);
  return mean_between([&](double time) { return value.at(position, time); }, from, to,
                      kinks_of(value, position, from, to));
}

bool drives_nodes(const BoundaryCondition& condition) {
  return condition.type == BoundaryCondition::Type::pressure ||
         condition.type == BoundaryCondition::Type::velocity;
}

/// Samples the formula at an odd number of evenly spaced times, from the step's start to its end.
std::vector<Point> sample_step(const std::function<Point(double)>& formula, double time, double dt,
                               double end) {
  const int intervals = 2 * greater(static_cast<int>(std::ceil(samples_per_run / 2 * dt / end)), 4);
  std::vector<Point> samples(intervals + 1);
  for (int i = 0; i <= intervals; ++i)
    samples[i] = formula(time + dt * (static_cast<double>(i) / intervals));
  return samples;
}

/// A step treats a value as linear in time. That is accurate enough if the samples lie on a
/// parabola of low curvature, or if the step is so small a fraction of the run that the error is
/// negligible.
bool is_resolved(const std::vector<Point>& samples, double share_of_run, double range) {
  const auto intervals = static_cast<double>(samples.size() - 1);
  const Point rise = samples.back() - samples.front();
  const Point midpoint_deviation = samples[samples.size() / 2] - samples.front() - 0.5 * rise;
  double change = 0;
  double off_line = 0;
  double off_parabola = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double s = static_cast<double>(i) / intervals;
    const Point gained = samples[i] - samples.front();
    change = greater(norm(gained), change);
    off_line += norm(gained - s * rise) / intervals;
    off_parabola =
        greater(norm(gained - s * rise - 4 * s * (1 - s) * midpoint_deviation), off_parabola);
  }
  if (off_parabola <= 0.01 * change && norm(midpoint_deviation) <= 5e-4 * range) return true;
  // The lower bounds on the scale keep round-off and the far tails of a pulse from shortening the
  // step.
  const double scale = std::max({change, 1e-3 * range, 1e-6 * norm(samples.front())});
  return off_line * share_of_run <= 0.5 * shortest_step * scale;
}

/// The centres of up to eight faces that have the condition, evenly spread through the whole mesh's
/// list.
std::vector<Point> spread_over_faces(const Mesh& mesh, const std::vector<int>& conditions,
                                     int condition) {
  const GlobalId mine = std::ranges::count(conditions, condition);
  const GlobalId stride = mesh.comm.sum(mine) / 8 + 1;
  GlobalId number = mesh.comm.sum_before(mine);
  std::vector<Point> centres;
  for (Index f = 0; f < std::ssize(conditions); ++f) {
    if (conditions[f] == condition && number++ % stride == stride / 2)
      centres.push_back(mesh.centre(Face{f}));
  }
  return mesh.comm.all_gather(centres);
}

}  // namespace

Drives::Drives(const Mesh& mesh, const Problem& problem, const std::vector<int>& conditions)
    : conditions_(problem.boundaries) {
  using Type = BoundaryCondition::Type;
  std::vector<bool> is_driven(conditions_.size());
  for (int c = 0; c < std::ssize(conditions_); ++c) {
    const auto add = [&](Quantity quantity, const BoundaryValue& value) {
      if (!value.at) return;
      is_driven[c] = true;
      for (const Point& position :
           value.varies_in_space ? spread_over_faces(mesh, conditions, c) : std::vector{Point{}})
        drives_.push_back({c, quantity, value, position});
    };
    const BoundaryCondition& condition = conditions_[c];
    add(condition.type == Type::pressure   ? Quantity::pressure
        : condition.type == Type::velocity ? Quantity::node_velocity
                                           : Quantity::outside_velocity,
        condition.value);
    if (!condition.outside) continue;
    add(Quantity::pressure, condition.outside->pressure);
    add(Quantity::density, condition.outside->density);
  }

  const HostArray<int> regions = drives_.empty() ? HostArray<int>() : assign_regions(mesh, problem);
  Min<double> thickness;
  Min<double> density;
  for (std::size_t f = 0; f < conditions.size(); ++f) {
    if (!is_driven[conditions[f]]) continue;
    const Cell cell = mesh.outer_faces[f].cell;
    thickness.add(
        cell_thickness(mesh.dimension, corner_points(mesh.corners[cell.index], mesh.positions)));
    density.add(problem.initial[regions[cell.index]].density(sampling_point(mesh, problem, cell)));
  }
  thinnest_ = mesh.comm.all_reduce(thickness).value();
  least_density_ = mesh.comm.all_reduce(density).value();
}

bool Drives::any() const { return std::ranges::any_of(conditions_, drives_nodes); }

Point Drives::sample(int condition, const BoundaryValue& value, const Point& position, double when,
                     double time, double dt) const {
  const bool is_noisy = std::ranges::any_of(
      drives_, [&](const Drive& drive) { return drive.condition == condition && drive.noise > 0; });
  return is_noisy && !kinks_in_step(value, position, time, dt).empty()
             ? mean_about(value, position, when, dt)
             : value.at(position, when);
}

Point Drives::at_midstep(int condition, const BoundaryValue& value, const Point& position,
                         double time, double dt) const {
  return sample(condition, value, position, time + dt / 2, time, dt);
}

Real4 Drives::value(int condition, const Point& position, double time, double dt) const {
  const BoundaryValue& formula = conditions_[condition].value;
  if (conditions_[condition].type == BoundaryCondition::Type::pressure)
    return {{}, static_cast<Real>(at_midstep(condition, formula, position, time, dt).x)};
  return {vector_cast<Real>(sample(condition, formula, position, time + dt, time, dt)), 0};
}

std::vector<Real4> Drives::values(double time, double dt) const {
  std::vector<Real4> values(conditions_.size());
  try {
    for (int c = 0; c < std::ssize(conditions_); ++c) {
      if (drives_nodes(conditions_[c]) && !conditions_[c].value.varies_in_space)
        values[c] = value(c, {}, time, dt);
    }
  } catch (const Error& error) {
    throw formula_failure(error);
  }
  return values;
}

std::vector<double> Drives::Drive::kinks(double from, double to) const {
  return kinks_of(value, position, from, to);
}

void Drives::scan(Drive& drive, double end) {
  if (!drive.value.varies_in_time) return;
  Bounds values;
  std::vector<Point> trace;
  try {
    for (int i = 0; i <= samples_per_run; ++i) values.add(drive(end * (i / samples_per_run)));
    for (const double time : drive.kinks(0, end)) values.add(trace.emplace_back(drive(time)));
  } catch (const Error&) {
    // The run will stop at the time where the formula fails, so later values do not matter.
  }
  drive.range = greater(values.longest_side(), 0.0);
  const double noise = noise_of(trace);
  drive.noise = noise > negligible_noise * table_tolerance * drive.range ? noise : 0;
}

Drives::Step Drives::limit_step(double time, double dt, double end) {
  if (std::exchange(scanned_end_, end) != end) {
    run_tasks("boundary::scan", static_cast<Index>(drives_.size()),
              [&](Index d) { scan(drives_[d], end); });
  }
  Step step{dt, false};
  for (;;) {
    const auto unresolved = std::ranges::find_if_not(
        drives_, [&](const Drive& drive) { return resolves(drive, time, step.dt, end); });
    if (unresolved == drives_.end()) return step;
    std::vector<double> kinks;
    try {
      kinks = kinks_in_step(unresolved->value, unresolved->position, time, step.dt);
    } catch (const Error&) {
      // The step is halved until it shows where the formula fails.
    }
    step =
        kinks.empty() ? Step{step.dt / 2, false} : Step{kinks[(kinks.size() - 1) / 2] - time, true};
  }
}

bool Drives::resolves(const Drive& drive, double time, double dt, double end) const {
  const bool shortest = dt <= shortest_step * end;
  try {
    if (!drive.value.varies_in_time) return cells_can_follow(drive, time, dt, {drive(time)});
    if (drive.noise > 0 && !kinks_in_step(drive.value, drive.position, time, dt).empty())
      return resolves_noisy(drive, time, dt);
    // At a table's jump, which is two points at one time, each step takes the value on its own
    // side.
    const double margin =
        drive.kinks(greater(time - 1e-5 * dt, 0.0), lesser(time + 1.00001 * dt, end)).empty()
            ? 0
            : 2e-6 * dt;
    const double start = time + margin;
    const double length = dt - 2 * margin;
    std::vector<Point> samples = sample_step(drive, start, length, end);
    const std::vector<double> kinks = drive.kinks(start, start + length);
    bool resolved = !kinks.empty() || is_resolved(samples, dt / end, drive.range);
    const Point first = samples.front();
    const Point rise = samples.back() - first;
    const auto is_near_line = [&](const Point& value, double share) {
      return norm(value - first - share * rise) <= table_tolerance * drive.range;
    };
    for (std::size_t i = 0; !kinks.empty() && i < samples.size(); ++i)
      resolved = resolved && is_near_line(samples[i], static_cast<double>(i) /
                                                          static_cast<double>(samples.size() - 1));
    for (const double kink : kinks)
      resolved =
          is_near_line(samples.emplace_back(drive(kink)), (kink - start) / length) && resolved;
    if (margin > 0) samples.insert(samples.begin(), drive(greater(time - margin, 0.0)));
    return cells_can_follow(drive, time, dt, samples) &&
           (resolved || (kinks.empty() ? shortest : dt <= 4e-8 * time));
  } catch (const Error& error) {
    if (shortest) throw formula_failure(error);
    return false;
  }
}

// The step takes a mean, so it need only resolve what stands out of the noise in the time that the
// mean covers. A line between two noisy points may itself be off by the noise's height.
bool Drives::resolves_noisy(const Drive& drive, double time, double dt) const {
  const double middle = time + (drive.quantity == Quantity::node_velocity ? dt : dt / 2);
  const double length = middle + dt / 2 - time;
  const Point first = drive(time);
  const Point rise = drive(time + length) - first;
  const double tolerance = table_tolerance * drive.range + 2 * drive.noise;
  const auto is_near_line = [&](double at) {
    return norm(drive(at) - first - (at - time) / length * rise) <= tolerance;
  };
  return std::ranges::all_of(drive.kinks(time, time + length), is_near_line) &&
         cells_can_follow(drive, time, dt,
                          {mean_about(drive.value, drive.position, middle - dt, dt),
                           mean_about(drive.value, drive.position, middle, dt)});
}

// Cold cells at rest do not limit the time step. So the speed that a condition adds within a step
// must not move a face by over a tenth of a cell. At time zero, the cells have felt only the nodes'
// velocities, so any other value counts as a jump from zero.
bool Drives::cells_can_follow(const Drive& drive, double time, double dt,
                              const std::vector<Point>& samples) const {
  if (drive.quantity == Quantity::density) return true;
  const Point before =
      drive.quantity != Quantity::node_velocity && time == 0 ? Point{0, 0, 0} : samples.front();
  double change = 0;
  for (const Point& sample : samples) change = greater(norm(sample - before), change);
  const double speed =
      drive.quantity == Quantity::pressure ? std::sqrt(change / least_density_) : change;
  return !(speed * dt > 0.1 * thinnest_);
}

}  // namespace rankine
