#include "hydro/observe/contact/contact_watch.hpp"

#include "accel/profile.hpp"
#include "accel/reduce.hpp"
#include "accel/system/host_loops.hpp"

namespace rankine {
namespace {

bool is_wall(const Problem& problem, const BoundaryLayout& layout, Face face) {
  return problem.boundaries[layout.conditions[face.index]].type == BoundaryCondition::Type::wall;
}

std::vector<Face> list_open_faces(const Problem& problem, const BoundaryLayout& layout) {
  std::vector<Face> faces;
  for (Index f = 0; f < std::ssize(layout.conditions); ++f) {
    if (!is_wall(problem, layout, {f})) faces.push_back({f});
  }
  return faces;
}

std::vector<std::pair<Face, bool>> list_wall_faces(const Problem& problem,
                                                   const BoundaryLayout& layout,
                                                   const DrawnWalls& walls) {
  std::vector<std::pair<Face, bool>> faces;
  for (std::size_t f = 0; f < layout.faces.size(); ++f) {
    const Face face = layout.faces[f].face;
    if (is_wall(problem, layout, face)) faces.emplace_back(face, walls.face_walls[f] < 0);
  }
  return faces;
}

HostArray<contact::SurfaceFace> list_surface(const Mesh& mesh, const std::vector<Face>& open,
                                             const std::vector<std::pair<Face, bool>>& walls) {
  return tabulate_on_host(
      "contact::faces", open.size() + walls.size(), [&](Index f) -> contact::SurfaceFace {
        if (f >= std::ssize(open)) return {face_nodes(mesh, walls[f - open.size()].first), 0};
        const double size =
            greater(longest_edge(face_points(mesh, open[f])), depth_behind(mesh, open[f]));
        return {face_nodes(mesh, open[f]), static_cast<Real>(1 / size)};
      });
}

}  // namespace

ContactWatch::ContactWatch(const Mesh& mesh, const Problem& problem, const State& state,
                           const BoundaryLayout& layout, const DrawnWalls& walls,
                           Progress& progress)
    : mesh_(mesh),
      state_(state),
      open_faces_(list_open_faces(problem, layout)),
      wall_faces_(list_wall_faces(problem, layout, walls)),
      faces_(state.queue, "contact::faces", list_surface(mesh, open_faces_, wall_faces_)),
      checked_(state.queue, "contact::checked", static_cast<Index>(open_faces_.size())),
      next_(state.queue, "contact::next", checked_.size()),
      edges_(state.queue, "contact::edges", walls.corner_edges),
      face_count_(mesh.comm.sum(faces_.size())),
      has_open_faces_(mesh.comm.any(checked_.size() > 0)),
      checks_(progress.surface) {
  copy_open_faces(positions(0), checked_);
  if (checks_.checked_time < 0)
    checks_ = {progress.time, !has_open_faces_ || is_star_shaped(positions(0))};
}

void ContactWatch::save(CheckedPositions& checked) const {
  if (!has_open_faces_) return;
  checked.faces.resize(mesh_.outer_faces.size());
  const std::vector<FacePoints> corners = checked_.to_host();
  for (std::size_t f = 0; f < corners.size(); ++f) checked.faces[open_faces_[f].index] = corners[f];
}

void ContactWatch::resume(const CheckedPositions& checked) const {
  if (checked.faces.empty()) return;
  std::vector<FacePoints> corners(open_faces_.size());
  for (std::size_t f = 0; f < corners.size(); ++f) corners[f] = checked.faces[open_faces_[f].index];
  checked_.copy_from(corners);
}

double ContactWatch::limit_step(CycleAndTime now, double dt, Real pending_drift) {
  const GlobalId cycles_between = checks_.contact_ruled_out ? 16 : 4;
  const auto travel_by_step_end = [&] {
    return checks_.travel + checks_.speed * (now.time + dt - checks_.measured_time);
  };
  if (checks_.measured_cycle >= 0 && now.cycle < checks_.measured_cycle + cycles_between &&
      travel_by_step_end() <= 1) {
    return dt;
  }
  const Stage stage(state_.queue, "contact::watch");
  measure_motion(now, positions(pending_drift));
  if (travel_by_step_end() <= 1) return dt;
  check_surface(now, positions(pending_drift));

  // Cold bodies in free flight do not limit the time step, so one step could carry them through
  // each other. Look ahead to the end of the step.
  const contact::Positions step_end = positions(pending_drift, dt);
  if (checks_.speed * dt <= 1 || (checks_.contact_ruled_out && is_star_shaped(step_end))) return dt;
  const WorstCell crossing = find_crossing(step_end);
  return crossing.found() ? lesser((1 - crossing.score) * dt + 1 / checks_.speed, dt) : dt;
}

void ContactWatch::check(CycleAndTime now) {
  measure_motion(now, positions(0));
  if (checks_.travel > 0) check_surface(now, positions(0));
}

contact::Positions ContactWatch::positions(Real pending_drift, double ahead) const {
  return {state_.position.read(), state_.velocity.read(), pending_drift, static_cast<Real>(ahead)};
}

void ContactWatch::measure_motion(CycleAndTime now, const contact::Positions& x) {
  const contact::MeasureEdge edge{x, edges_.read()};
  const auto [travel, speed, through_wall] = reduce<Max<double>, Max<double>, Max<double>>(
      state_.queue, "contact::motion", Range(greater(edges_.size(), checked_.size())),
      contact::MeasureMotion{edge, faces_.read(), checked_.read()});
  std::array<double, 3> largest{travel.value(), speed.value(), through_wall.value()};
  mesh_.comm.max_each(largest.data(), largest.size());
  if (largest[2] > 1) report_edge(now, edge);
  checks_.travel = std::sqrt(greater(largest[0], 0.0));
  checks_.speed = std::sqrt(greater(largest[1], 0.0));
  checks_.measured_cycle = now.cycle;
  checks_.measured_time = now.time;
}

void ContactWatch::check_surface(CycleAndTime now, const contact::Positions& x) {
  const bool was_ruled_out = std::exchange(checks_.contact_ruled_out, is_star_shaped(x));
  if (!was_ruled_out || !checks_.contact_ruled_out) {
    if (const WorstCell crossing = find_crossing(x); crossing.found()) {
      const double time = now.time - crossing.score * (now.time - checks_.checked_time);
      throw crossing.kind == 1 ? wall_crossing(crossing, now)
                               : surface_contact(crossing, time, now);
    }
  }
  copy_open_faces(x, checked_);
  checks_.checked_time = now.time;
  checks_.travel = 0;
}

bool ContactWatch::is_star_shaped(const contact::Positions& x) const {
  // The sums are exact, since a face's plane may pass through the centre.
  const auto mean = [&](int axis) {
    const auto sum = reduce<ExactSum>(state_.queue, "contact::centre", Range(faces_.size()),
                                      contact::SumCentres{mesh_.dimension, axis, x, faces_.read()});
    return mesh_.comm.all_reduce(sum).value() / static_cast<double>(face_count_);
  };
  const Point centre{mean(0), mean(1), mesh_.dimension == 3 ? mean(2) : 0};
  const auto facing =
      reduce<Sum<Index>>(state_.queue, "contact::facing", Range(faces_.size()),
                         contact::CountFacing{mesh_.dimension, x, faces_.read(), centre});
  return !mesh_.comm.any(facing.value() > 0);
}

void ContactWatch::copy_open_faces(const contact::Positions& x,
                                   const NumArray<FacePoints>& corners) const {
  for_each(state_.queue, "contact::corners", Range(corners.size()),
           contact::CopyCorners{x, faces_.read(), corners.write()});
}

WorstCell ContactWatch::find_crossing(const contact::Positions& x) const {
  // Both tolerances are fractions of a face's size. Faces that touch at the start can overlap by
  // round-off, and nodes can deviate from a curved wall.
  const double round_off = std::sqrt(std::numeric_limits<Real>::epsilon());
  constexpr double curved_tolerance = 0.1;
  copy_open_faces(x, next_);
  const std::vector<FacePoints> from = checked_.to_host();
  const std::vector<FacePoints> to = next_.to_host();
  std::vector<SweptFace> faces;
  for (std::size_t f = 0; f < from.size(); ++f) {
    const double size = longest_edge(face_points(mesh_, open_faces_[f]));
    faces.push_back({from[f], to[f], open_faces_[f], -round_off * size});
  }
  for (const auto& [face, curved] : wall_faces_) {
    const FacePoints drawn = face_points(mesh_, face);
    faces.push_back(
        {drawn, drawn, face, (curved ? curved_tolerance : round_off) * longest_edge(drawn)});
  }
  return first_crossing(mesh_, faces);
}

void ContactWatch::report_edge(CycleAndTime now, const contact::MeasureEdge& measure) const {
  const NumArray<double> on_device(state_.queue, "contact::depths", edges_.size());
  for_each(state_.queue, "contact::depths", Range(edges_.size()),
           contact::CopyDepths{measure, on_device.write()});
  const std::vector<double> depths = on_device.to_host();
  const std::vector<CornerEdge> edges = edges_.to_host();
  const std::vector<Real3> position = state_.position.to_host();
  const std::vector<Real3> velocity = state_.velocity.to_host();
  WorstCell deepest;
  for (std::size_t e = 0; e < edges.size(); ++e) {
    const Index end = edges[e].end.index;
    const Real3 at = madd(measure.x.pending_drift, velocity[end], position[end]);
    if (depths[e] > 1)
      deepest.merge({depths[e], mesh_.cell_ids[edges[e].cell.index], vector_cast<double>(at)});
  }
  throw wall_crossing(mesh_.comm.all_reduce(deepest), now);
}

}  // namespace rankine
