#include "hydro/observe/gauges/host/sites.hpp"

#include <fmt/format.h>

#include <numbers>

#include "comm/together.hpp"
#include "hydro/setup/faces.hpp"
#include "hydro/setup/selection.hpp"
#include "hydro/state/host/describe.hpp"
#include "hydro/state/host_geometry.hpp"
#include "hydro/state/worst_cell.hpp"

namespace rankine {
namespace {

/// Alternates between the face's two directions, along each of which it is straight.
Point nearest_on_face(int dimension, const FacePoints& face, const Point& point) {
  const auto share_along = [&](const Point& from, const Point& to) {
    const double length_squared = dot(to - from, to - from);
    return length_squared > 0 ? std::clamp(dot(point - from, to - from) / length_squared, 0.0, 1.0)
                              : 0.0;
  };
  const auto between = [&](int from, int to, double share) {
    return face[from] + share * (face[to] - face[from]);
  };
  if (dimension == 2) return between(0, 1, share_along(face[0], face[1]));
  constexpr int sweeps = 16;  // Each gains at least a factor of two, unless the face is a sliver.
  double s = 0.5;
  double t = 0.5;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    s = share_along(between(0, 3, t), between(1, 2, t));
    t = share_along(between(0, 1, s), between(3, 2, s));
  }
  return between(0, 1, s) + t * (between(3, 2, s) - between(0, 1, s));
}

/// How far a smooth surface may stand above one of its faces. An arc that turns by θ from each
/// chord of length l to the next is θl/8 above them, and this allows twice that.
double height_of_surface(const Mesh& mesh, const Problem& problem, const FacePoints& face) {
  const Point normal = normalized(face_area(mesh.dimension, face));
  double turn = 0;
  for (Index f = 0; f < mesh.faces().size(); ++f) {
    const FacePoints other = face_points(mesh, {f});
    if (std::ranges::find_first_of(other, face) == other.end()) continue;
    const double angle =
        std::acos(std::clamp(dot(normal, normalized(face_area(mesh.dimension, other))), -1.0, 1.0));
    if (angle < problem.feature_angle * std::numbers::pi / 180) turn = greater(angle, turn);
  }
  return mesh.comm.max(turn) * longest_edge(face) / 4;
}

/// The faces are chords of a curved surface, so a point on that surface may be outside the mesh.
/// This returns the nearest point of the faces, with its cell's global number, or else throws.
WorstCell move_onto_surface(const Mesh& mesh, const Problem& problem, const Gauge& gauge) {
  WorstCell nearest;
  for (Index f = 0; f < mesh.faces().size(); ++f) {
    const Point point = nearest_on_face(mesh.dimension, face_points(mesh, {f}), gauge.point);
    nearest.merge(
        {-norm(point - gauge.point), mesh.first_cell + mesh.outer_faces[f].cell.index, point, f});
  }
  nearest = mesh.comm.all_reduce(nearest);
  const std::string outside =
      fmt::format("{}: the point {} is outside the mesh", gauge.origin, describe(gauge.point));
  if (!nearest.found()) throw SharedError(bad_input(outside));

  std::vector<FacePoints> face;
  if (const GlobalId c = nearest.cell_id - mesh.first_cell; 0 <= c && c < mesh.cells().size())
    face.push_back(face_points(mesh, {nearest.kind}));
  if (-nearest.score <= height_of_surface(mesh, problem, mesh.comm.all_gather(face).front()))
    return nearest;
  throw SharedError(bad_input(fmt::format("{}, {:.3g} from its nearest point, {}", outside,
                                          -nearest.score, describe(nearest.position))));
}

}  // namespace

std::vector<std::string> gauge_columns(const std::vector<Gauge>& gauges, int dimension) {
  std::vector<std::string> columns;
  for (const Gauge& gauge : gauges) {
    const auto add_vector = [&](const char* stem) {
      for (int axis = 0; axis < dimension; ++axis)
        columns.push_back(fmt::format("{}.{}{}", gauge.name, stem, "xyz"[axis]));
    };
    if (gauge.kind == Gauge::Kind::faces) {
      add_vector("force_");
      add_vector("impulse_");
      continue;
    }
    for (const char* const name : {".pressure", ".density", ".specific_energy"})
      columns.push_back(gauge.name + name);
    add_vector("velocity_");
    if (gauge.kind == Gauge::Kind::following) add_vector("");
  }
  return columns;
}

void check_gauges(const Mesh& mesh, const Problem& problem) {
  for (const Gauge& gauge : problem.gauges) {
    if (gauge.kind == Gauge::Kind::faces) {
      select_faces(mesh, problem, gauge.faces);
    } else {
      locate_gauge(mesh, problem, gauge);
    }
  }
}

GaugeSite locate_gauge(const Mesh& mesh, const Problem& problem, const Gauge& gauge) {
  WorstCell holder;
  for (const Cell cell : cells_holding(mesh, gauge.point))
    holder.merge({0, mesh.first_cell + cell.index, gauge.point});
  holder = mesh.comm.all_reduce(holder);
  if (!holder.found()) holder = move_onto_surface(mesh, problem, gauge);

  std::vector<Point> inside;
  if (const GlobalId c = holder.cell_id - mesh.first_cell; 0 <= c && c < mesh.cells().size()) {
    // The weights are unequal, so that the point leaves every plane of symmetry too.
    constexpr double share = sizeof(Real) == sizeof(double) ? 1e-8 : 1e-4;
    const CornerPoints corners = corner_points(mesh.corners[c], mesh.positions);
    inside.push_back(holder.position);
    for (int k = 0; k < corner_count(mesh.dimension); ++k)
      inside[0] += share * std::sqrt(k + 2.0) * (corners[k] - holder.position);
  }
  return {holder.cell_id, holder.position, mesh.comm.all_gather(inside).front()};
}

}  // namespace rankine
