#include "hydro/boundary/host/open_faces.hpp"

#include <fmt/format.h>

#include "accel/reducers.hpp"
#include "accel/system/host_loops.hpp"
#include "comm/together.hpp"
#include "hydro/setup/regions.hpp"
#include "hydro/state/host/describe.hpp"
#include "hydro/state/host_geometry.hpp"

namespace rankine {
namespace {

boundary::Matter matter_of(const Eos& eos, double density, double energy) {
  const auto found = eos.at(density, 1 / density, energy);
  return {static_cast<Real>(density), static_cast<Real>(found.pressure), static_cast<Real>(energy),
          static_cast<Real>(std::sqrt(greater(found.sound_speed_squared, 0.0)))};
}

OpenFace measure(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout, Index f) {
  const BoundaryFace& face = layout.faces[f];
  const int corners = corner_count(mesh.dimension - 1);
  const FacePoints points = face_points(mesh, face.face);
  const Point centre = sampling_point(mesh, problem, face.cell);
  OpenFace open{};
  open.index = f;
  open.cell = face.cell;
  open.nodes = face.corners;
  open.cell_nodes = mesh.corners[face.cell.index];
  open.normal = vector_cast<Real>(normalized(face_area(mesh.dimension, points)));
  for (int k = 0; k < corners; ++k) {
    const BoundaryTerm& term = layout.terms[f * corners + k];
    open.area += static_cast<Real>(term.turn * norm(term.area));
    open.heads[k] = static_cast<Real>(
        dot(problem.gravity, centre_of_pressure(mesh.dimension, points, k) - centre));
  }
  return open;
}

/// The state that the face's cell had from its region, without any deposit.
StateOutside initial_state_at(const Mesh& mesh, const Problem& problem, const BoundaryFace& face,
                              const InitialRegion& region) {
  const Eos& eos = problem.materials[region.material].eos;
  const Point at = sampling_point(mesh, problem, face.cell);
  const double density = region.density(at);
  const double given = region.pressure_or_energy(at);
  FacePoints velocities{};
  for (int k = 0; region.velocity && k < 4; ++k)
    velocities[k] = region.velocity(mesh.centre(face.corners[k]));
  return {region.material,
          matter_of(eos, density, region.is_pressure ? eos.energy_at(density, given) : given),
          vector_cast<Real>(face_centre(mesh.dimension, velocities))};
}

/// A face that an inlet has taken from a wall uses the formulas at the inlet's rim.
Point site_of(const Mesh& mesh, const BoundaryLayout& layout, Index f) {
  const BoundaryFace& face = layout.faces[f];
  if (layout.conditions[face.face.index] == layout.given_conditions[face.face.index])
    return mesh.centre(face.face);
  ShortList<Node> rim;
  for (const Node node : mesh.vertices(face.face)) {
    if (layout.drive_at(node).share > 0) rim.push_back(node);
  }
  return Mesh::mean_position(rim, mesh.positions);
}

}  // namespace

OpenFaces::OpenFaces(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout)
    : mesh_(mesh), problem_(problem) {
  const HostArray<int> regions = assign_regions(mesh, problem);
  Bounds box;
  together(mesh.comm, [&] {
    for (Index f = 0; f < std::ssize(layout.faces); ++f) {
      const BoundaryFace& face = layout.faces[f];
      box.merge(Bounds::around(face_points(mesh, face.face)));
      const int condition = layout.conditions[face.face.index];
      const std::optional<Outside>& outside = problem.boundaries[condition].outside;
      if (!outside) continue;
      faces.push_back(measure(mesh, problem, layout, f));
      faces.back().opening = outside->opening;
      states.push_back(
          initial_state_at(mesh, problem, face, problem.initial[regions[face.cell.index]]));
      sites_.push_back(
          {condition, site_of(mesh, layout, f),
           cell_thickness(mesh.dimension, corner_points(faces.back().cell_nodes, mesh.positions))});
    }
  });
  box = mesh.comm.all_reduce(box);
  diagonal = norm(box.high - box.low);
  const auto varies = [](const BoundaryValue& value) { return value.at && value.varies_in_time; };
  vary_in_time = std::ranges::any_of(problem.boundaries, [&](const BoundaryCondition& condition) {
    return condition.outside &&
           (varies(condition.outside->density) || varies(condition.outside->pressure) ||
            (condition.type == BoundaryCondition::Type::open && varies(condition.value)));
  });
}

void OpenFaces::evaluate(const Drives& drives, double time, double dt) {
  const auto evaluate_face = [&](Index f, Max<double>& fastest) {
    const auto& [number, position, thickness] = sites_[f];
    const BoundaryCondition& condition = problem_.boundaries[number];
    if (!condition.outside || !condition.outside->pressure.at) return;
    const Outside& given = *condition.outside;
    const auto value_of = [&, &at = position, c = number](const BoundaryValue& value) {
      return drives.at_midstep(c, value, at, time, dt);
    };
    StateOutside& state = states[f];
    state.material = given.material.value_or(state.material);
    const Eos& eos = problem_.materials[state.material].eos;
    const double pressure = value_of(given.pressure).x;
    const double density = given.density.at ? value_of(given.density).x : state.matter.density;
    if (!(density > 0) || density >= eos.densest() || pressure < eos.least_pressure()) {
      throw bad_input(fmt::format(
          "{}: at {} and t = {:g}, {} cannot have a density of {:g} and a pressure of {:g}",
          given.origin, describe(position), time, problem_.materials[state.material].name, density,
          pressure));
    }
    if (given.opening == Opening::back_pressure) {
      state.back_pressure = static_cast<Real>(pressure);
      return;
    }
    state.matter = matter_of(eos, density, eos.energy_at(density, pressure));
    if (given.opening == Opening::far_field)
      state.velocity = vector_cast<Real>(value_of(condition.value));
    fastest.add(state.matter.sound_speed / thickness);
  };
  const Max<double> fastest = together(mesh_.comm, [&] {
    return reduce_on_host<Max<double>>("boundary::outside", Blocks(faces.size(), 1024),
                                       evaluate_face);
  });
  longest_step = problem_.scheme.cfl / greater(mesh_.comm.all_reduce(fastest).value(), 0.0);
}

}  // namespace rankine
