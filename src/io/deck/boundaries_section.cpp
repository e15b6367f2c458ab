#include <fmt/format.h>

#include <utility>

#include "io/deck/sections.hpp"

namespace rankine {
namespace {

using Type = BoundaryCondition::Type;

/// Reads a pressure, a density, or the components of a velocity.
BoundaryValue read_boundary_value(const std::vector<Value>& components) {
  const bool varies = std::ranges::any_of(
      components, [](const Value& value) { return value.formula("xyzt").uses_any_of("xyz"); });
  std::vector<Formula> formulas;
  formulas.reserve(components.size());
  for (const Value& component : components)
    formulas.push_back(component.formula(varies ? "xyzt" : "t"));
  const auto values = [varies](const Point& at, double t) {
    return varies ? Formula::Values{at.x, at.y, at.z, t} : Formula::Values{t};
  };
  return {[=](const Point& at, double t) {
            Point result{0, 0, 0};
            for (int axis = 0; axis < std::ssize(formulas); ++axis)
              result[axis] = formulas[axis](values(at, t));
            return result;
          },
          [=](const Point& at, double from, double to) {
            std::vector<double> times;
            for (const Formula& formula : formulas) {
              for (const double share : formula.kinks(values(at, from), values(at, to)))
                times.push_back(std::lerp(from, to, share));
            }
            std::ranges::sort(times);
            return times;
          },
          varies, std::ranges::any_of(formulas, [](const Formula& formula) {
            return formula.uses_any_of("t");
          })};
}

BoundaryValue read_boundary_velocity(const Value& velocity, Deck& deck) {
  read_vector(velocity, "xyzt", deck);  // This records its length.
  return read_boundary_value(velocity.components());
}

/// A constant is checked here, and a formula whenever the run evaluates it.
Outside read_outside(const Value& entry, Opening opening, const Problem& problem) {
  const MaterialId material = read_material_name(entry, problem);
  const Eos& eos = problem.materials[material].eos;
  const Value density = entry["density"];
  const Value pressure = entry["pressure"];
  if (density.formula("xyzt").is_constant() && density.above(0) >= eos.densest())
    throw density.fault("is past the limit of its Mie-Grüneisen material");
  if (pressure.formula("xyzt").is_constant()) pressure.at_least(eos.least_pressure());
  return {opening, material, read_boundary_value({density}), read_boundary_value({pressure}),
          entry.origin()};
}

BoundaryCondition read_condition(const Value& entry, Deck& deck) {
  entry.keys(
      {"group", "type", "value", "material", "density", "pressure", "velocity", "separates"});
  entry["type"].choice({"wall", "free", "pressure", "velocity", "outflow", "inflow", "far_field"});
  const std::string type = entry["type"].text();
  BoundaryCondition condition;
  if (const auto group = entry.find("group")) {
    for (const Value& name : group->is_list() ? group->items() : std::vector{*group})
      condition.groups.push_back(read_group_name(name));
    if (condition.groups.empty()) throw group->fault("the list is empty");
  }

  if (type == "inflow" || type == "far_field") {
    entry.keys({"group", "type", "material", "density", "pressure", "velocity"});
    const bool is_inflow = type == "inflow";
    condition.type = is_inflow ? Type::velocity : Type::open;
    condition.outside =
        read_outside(entry, is_inflow ? Opening::inflow : Opening::far_field, deck.problem);
    condition.value = is_inflow || entry.find("velocity")
                          ? read_boundary_velocity(entry["velocity"], deck)
                          : read_boundary_value({});
    return condition;
  }
  entry.keys({"group", "type", "value", "separates"});
  if (const auto separates = entry.find("separates")) {
    if (type != "wall") throw separates->fault("only a wall separates");
    condition.separates = separates->choice({"false", "true"}) == 1;
  }
  if (type == "pressure") {
    condition.type = Type::pressure;
    condition.value = read_boundary_value({entry["value"]});
  } else if (type == "velocity") {
    condition.type = Type::velocity;
    condition.value = read_boundary_velocity(entry["value"], deck);
  } else if (const auto value = entry.find("value")) {
    throw value->fault("only pressure and velocity boundaries take a value");
  } else if (type == "outflow") {
    condition.type = Type::open;
    condition.outside = {Opening::outflow};
  } else {
    condition.type = type == "wall" ? Type::wall : Type::free;
  }
  return condition;
}

/// Material can cross a boundary only on an Eulerian mesh. Such a mesh cannot follow a boundary
/// that moves, so material crosses a pressure boundary too.
void match_motion_to_boundaries(const Value& boundaries, Problem& problem) {
  const auto is_open = [](const BoundaryCondition& condition) {
    return condition.outside.has_value();
  };
  if (problem.motion == MeshMotion::automatic && std::ranges::any_of(problem.boundaries, is_open))
    problem.motion = MeshMotion::eulerian;
  const bool eulerian = problem.motion == MeshMotion::eulerian;
  for (std::size_t b = 0; b < problem.boundaries.size(); ++b) {
    BoundaryCondition& condition = problem.boundaries[b];
    const Value entry = boundaries.items()[b];
    if (is_open(condition) && !eulerian)
      throw entry["type"].fault(
          "inflow, outflow and far_field need mesh.motion: eulerian, or auto");
    if (!eulerian || is_open(condition)) continue;
    if (condition.type == Type::velocity) {
      throw entry["type"].fault(
          "an Eulerian mesh, which inflow, outflow and far_field need, cannot follow a velocity "
          "boundary; use inflow here, or mesh.motion: ale");
    }
    if (condition.type != Type::pressure) continue;
    condition.type = Type::open;
    condition.outside = {
        Opening::back_pressure, {}, {}, std::exchange(condition.value, {}), entry.origin()};
  }
}

}  // namespace

void read_boundaries(const Value& boundaries, Deck& deck) {
  for (const Value& entry : boundaries.items())
    deck.problem.boundaries.push_back(read_condition(entry, deck));
  match_motion_to_boundaries(boundaries, deck.problem);
}

}  // namespace rankine
