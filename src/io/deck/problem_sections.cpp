#include <fmt/format.h>

#include "hydro/state/host/describe.hpp"
#include "io/deck/sections.hpp"
#include "io/deck/user_text.hpp"

namespace rankine {
namespace {

SpaceFunction read_field(const Value& value) {
  return [formula = value.formula("xyz")](const Point& at) { return formula({at.x, at.y, at.z}); };
}

SpaceFunction read_density(const Value& value) {
  if (value.formula("xyz").is_constant()) value.above(0);
  return [field = read_field(value), origin = value.origin()](const Point& at) {
    const double density = field(at);
    if (density > 0) return density;
    throw bad_input(
        fmt::format("{}: must be above 0, but is {:g} at {}", origin, density, describe(at)));
  };
}

void read_groups(const Value& groups, Problem& problem) {
  for (const Value& group : groups.entries()) {
    const Value rule = group.keys({"cells", "faces", "nodes"}).one_of({"cells", "faces", "nodes"});
    GroupRules& rules = rule.key() == "cells"   ? problem.cell_groups
                        : rule.key() == "faces" ? problem.face_groups
                                                : problem.node_groups;
    rules[group.key()] = {read_field(rule), rule.origin()};
  }
}

InitialRegion read_region(const Value& entry, Deck& deck) {
  entry.keys({"group", "material", "density", "pressure", "specific_energy", "velocity"});
  InitialRegion region;
  region.origin = entry.origin();
  if (const auto group = entry.find("group")) region.group = read_group_name(*group);
  region.material = read_material_name(entry, deck.problem);
  region.density = read_density(entry["density"]);
  const Value given = entry.one_of({"pressure", "specific_energy"});
  region.pressure_or_energy = read_field(given);
  region.is_pressure = given.key() == "pressure";
  region.pressure_or_energy_origin = given.origin();
  if (const auto velocity = entry.find("velocity"))
    region.velocity = read_vector(*velocity, "xyz", deck);
  return region;
}

/// Marks as absent each material that no entry uses, or only an initial one that a later entry for
/// all cells overrides. Only the mesh can show that more are absent.
void mark_absent_materials(Problem& problem) {
  for (Material& material : problem.materials) material.is_present = false;
  for (auto region = problem.initial.rbegin(); region != problem.initial.rend(); ++region) {
    problem.materials[region->material].is_present = true;
    if (!region->group) break;
  }
  for (const BoundaryCondition& condition : problem.boundaries) {
    if (condition.outside && condition.outside->material)
      problem.materials[*condition.outside->material].is_present = true;
  }
}

void refuse_remapped_solids(const Value& materials, const Problem& problem) {
  for (const Material& material : problem.materials) {
    if (problem.motion != MeshMotion::eulerian || !material.is_present ||
        material.strength.shear_modulus == 0)
      continue;
    throw materials[material.name]["strength"].fault(
        "solids are not remapped, so mesh.motion must not be eulerian, "
        "and no boundary may be an inflow, an outflow or a far_field");
  }
}

void read_scheme(const Value& root, Problem& problem) {
  const Value section = root.section("scheme").keys(
      {"quadratic_viscosity", "linear_viscosity", "limiter", "hourglass", "wall_feature_angle"});
  const auto read = [&]<class T>(const std::string& key, T& value, double most) {
    value = static_cast<T>(section.get(key, fmt::format("{}", value)).within(0, most));
  };
  Scheme& scheme = problem.scheme;
  read("quadratic_viscosity", scheme.quadratic_viscosity, 100);
  read("linear_viscosity", scheme.linear_viscosity, 100);
  read("limiter", scheme.limiter, 1);
  read("hourglass", scheme.hourglass, 100);
  read("wall_feature_angle", problem.feature_angle, 89);
  const Value cfl = root["time"].get("cfl", fmt::format("{}", scheme.cfl));
  if (cfl.above(0) > 1) throw cfl.fault("must be at most 1; a longer step is unstable");
  scheme.cfl = static_cast<Real>(cfl.number());
  if (const auto step = root["time"].find("max_step")) problem.max_step = step->above(0);
}

}  // namespace

GroupName read_group_name(const Value& value) { return {value.text(), value.origin(), suggestion}; }

MaterialId read_material_name(const Value& entry, const Problem& problem) {
  std::vector<std::string> names(problem.materials.size());
  std::ranges::transform(problem.materials, names.begin(), &Material::name);
  const Value name = names.size() == 1 ? entry.get("material", names[0]) : entry["material"];
  return static_cast<MaterialId>(name.choice(names));
}

void read_problem(const Value& root, Deck& deck) {
  Problem& problem = deck.problem;
  if (const auto groups = root.find("groups")) read_groups(*groups, problem);

  read_materials(root["materials"], problem);

  problem.initial_origin = root["initial"].origin();
  for (const Value& entry : root["initial"].items())
    problem.initial.push_back(read_region(entry, deck));
  if (const auto deposits = root.find("deposit")) {
    for (const Value& entry : deposits->items()) {
      entry.keys({"at", "energy"});
      problem.deposits.push_back(
          {read_point(entry["at"], deck), entry["energy"].at_least(0), entry["at"].origin()});
    }
  }

  problem.boundaries_origin = root["boundaries"].origin();
  read_boundaries(root["boundaries"], deck);
  mark_absent_materials(problem);
  refuse_remapped_solids(root["materials"], problem);
  if (problem.axisymmetric) problem.boundaries.emplace_back().is_axis = true;
  if (const auto source = root.find("source")) {
    problem.taylor_green_source = source->choice({"taylor_green"}) == 0;
    if (problem.axisymmetric) throw source->fault("is not for mesh.geometry: axisymmetric");
  }
  if (const auto gravity = root.find("gravity")) {
    problem.gravity = read_point(*gravity, deck);
    if (problem.axisymmetric && problem.gravity.x != 0)
      throw gravity->fault("must be along y, the axis, with mesh.geometry: axisymmetric");
  }
  read_scheme(root, problem);
}

}  // namespace rankine
