#include "hydro/observe/contact/contact_watch.hpp"

#include "accel/exact_sum.hpp"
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

HostArray<SurfaceFace> list_surface(const Mesh& mesh, const std::vector<Face>& open,
                                    const std::vector<std::pair<Face, bool>>& walls) {
  return tabulate_on_host(
      "contact::faces", open.size() + walls.size(), [&](Index f) -> SurfaceFace {
        if (f >= std::ssize(open)) return {face_nodes(mesh, walls[f - open.size()].first), 0};
        const double size =
            greater(longest_edge(face_points(mesh, open[f])), depth_behind(mesh, open[f]));
        return {face_nodes(mesh, open[f]), static_cast<Real>(1 / size)};
      });
}

/// How far the edge's end has slid past its corner, divided by the tolerance.
RANKINE_FUNCTION double slide_of(const CornerEdge& edge, const Positions& x) {
  return dot(x(edge.end) - x(edge.start), vector_cast<double>(edge.normal)) * edge.per_tolerance;
}

}  // namespace

ContactWatch::ContactWatch(const Queue& queue, const Mesh& mesh, const Problem& problem,
                           const BoundaryLayout& layout, const DrawnWalls& walls,
                           const Positions& x, double time, SurfaceChecks& checks)
    : mesh_(mesh),
      queue_(queue),
      open_faces_(list_open_faces(problem, layout)),
      wall_faces_(list_wall_faces(problem, layout, walls)),
      faces_(queue, "contact::faces", list_surface(mesh, open_faces_, wall_faces_)),
      checked_(queue, "contact::checked", static_cast<Index>(open_faces_.size())),
      next_(queue, "contact::next", checked_.size()),
      edges_(queue, "contact::edges", walls.corner_edges),
      face_count_(mesh.comm.sum(faces_.size())),
      has_open_faces_(mesh.comm.any(checked_.size() > 0)),
      checks_(checks) {
  copy_open_faces(x, checked_);
  if (checks_.checked_time < 0) checks_ = {time, !has_open_faces_ || is_star_shaped(x)};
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

double ContactWatch::limit_step(CycleAndTime now, double dt, const Positions& x) {
  const GlobalId cycles_between = checks_.contact_ruled_out ? 16 : 4;
  const auto travel_by_step_end = [&] {
    return checks_.travel + checks_.speed * (now.time + dt - checks_.measured_time);
  };
  if (checks_.measured_cycle >= 0 && now.cycle < checks_.measured_cycle + cycles_between &&
      travel_by_step_end() <= 1) {
    return dt;
  }
  const Stage stage(queue_, "contact::watch");
  measure_motion(now, x);
  if (travel_by_step_end() <= 1) return dt;
  check_surface(now, x);

  // Cold bodies in free flight do not limit the time step, so one step could carry them through
  // each other. Look ahead to the end of the step.
  const Positions step_end = x.after(static_cast<Real>(dt));
  if (checks_.speed * dt <= 1 || (checks_.contact_ruled_out && is_star_shaped(step_end))) return dt;
  const WorstCell crossing = find_crossing(step_end);
  return crossing.found() ? lesser((1 - crossing.score) * dt + 1 / checks_.speed, dt) : dt;
}

void ContactWatch::check(CycleAndTime now, const Positions& x) {
  measure_motion(now, x);
  if (checks_.travel > 0) check_surface(now, x);
}

void ContactWatch::measure_motion(CycleAndTime now, const Positions& x) {
  const auto edges = edges_.read();
  const auto faces = faces_.read();
  const auto checked = checked_.read();
  // The first two are the squares of the displacement and the speed, with lengths in cell sizes.
  const auto [travel, speed, through_wall] = reduce<Max<double>, Max<double>, Max<double>>(
      queue_, "contact::motion", Range(greater(edges.size(), checked.size())),
      KOKKOS_LAMBDA(Index i, Max<double> & farthest, Max<double> & fastest, Max<double> & deepest) {
        if (i < edges.size()) deepest.add(slide_of(edges[i], x));
        for (int k = 0; k < 4 && i < checked.size(); ++k) {
          const Point moved = faces[i].per_size * (x(faces[i].nodes[k]) - checked[i][k]);
          const Point u = faces[i].per_size * vector_cast<double>(x.velocity[faces[i].nodes[k]]);
          farthest.add(dot(moved, moved));
          fastest.add(dot(u, u));
        }
      });
  std::array<double, 3> largest{travel.value(), speed.value(), through_wall.value()};
  mesh_.comm.max_each(largest.data(), largest.size());
  if (largest[2] > 1) report_edge(now, x);
  checks_.travel = std::sqrt(greater(largest[0], 0.0));
  checks_.speed = std::sqrt(greater(largest[1], 0.0));
  checks_.measured_cycle = now.cycle;
  checks_.measured_time = now.time;
}

void ContactWatch::check_surface(CycleAndTime now, const Positions& x) {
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

// The surface is star-shaped about its centre if every face's outward normal points away from that.
bool ContactWatch::is_star_shaped(const Positions& x) const {
  const int dimension = mesh_.dimension;
  Point centre{0, 0, 0};
  for (int axis = 0; axis < dimension; ++axis) {
    // The sums are exact, since a face's plane may pass through the centre.
    const auto total = reduce<ExactSum>(
        queue_, "contact::centre", faces_.read(), KOKKOS_LAMBDA(SurfaceFace face, ExactSum & sum) {
          sum.add(face_centre(dimension, x(face.nodes))[axis]);
        });
    centre[axis] = mesh_.comm.all_reduce(total).value() / static_cast<double>(face_count_);
  }
  const auto facing = reduce<Sum<Index>>(
      queue_, "contact::facing", faces_.read(),
      KOKKOS_LAMBDA(SurfaceFace face, Sum<Index> & count) {
        const FacePoints corners = x(face.nodes);
        const Point outward = face_centre(dimension, corners) - centre;
        if (!(dot(face_area(dimension, corners), outward) > 0)) count.add(1);
      });
  return !mesh_.comm.any(facing.value() > 0);
}

void ContactWatch::copy_open_faces(const Positions& x, const NumArray<FacePoints>& corners) const {
  const auto faces = faces_.read();
  const auto copies = corners.write();
  for_each(
      queue_, "contact::corners", Range(corners.size()),
      KOKKOS_LAMBDA(Index f) { copies[f] = x(faces[f].nodes); });
}

WorstCell ContactWatch::find_crossing(const Positions& x) const {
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

void ContactWatch::report_edge(CycleAndTime now, const Positions& x) const {
  const NumArray<WorstCell> on_device(queue_, "contact::depths", edges_.size());
  const auto edges = edges_.read();
  const auto found = on_device.write();
  for_each(
      queue_, "contact::depths", Range(edges.size()), KOKKOS_LAMBDA(Index e) {
        found[e] = {slide_of(edges[e], x), edges[e].cell.index, x(edges[e].end)};
      });
  WorstCell deepest;
  for (const WorstCell& edge : on_device.to_host()) {
    if (edge.score > 1) deepest.merge({edge.score, mesh_.cell_ids[edge.cell_id], edge.position});
  }
  throw wall_crossing(mesh_.comm.all_reduce(deepest), now);
}

}  // namespace rankine
