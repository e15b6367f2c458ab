#include <fmt/format.h>

#include <stdexcept>

#include "io/deck/sections.hpp"
#include "verify/exact.hpp"

namespace rankine {
namespace {

using MakeSolution = std::function<Solution(int)>;

/// Reads an axis given as x, y, z or a vector, and returns it as a unit vector.
Point read_axis(const Value& axis) {
  Point direction{0, 0, 0};
  if (axis.is_list()) {
    int a = 0;
    for (const Value& component : axis.components()) direction[a++] = component.number();
  } else {
    direction[static_cast<int>(axis.choice({"x", "y", "z"}))] = 1;
  }
  if (!(norm(direction) > 0)) throw axis.fault("has no direction");
  return normalized(direction);
}

Medium read_medium(const Value& state, const Problem& problem) {
  state.keys({"material", "density", "pressure", "specific_energy", "velocity"});
  const Eos eos = problem.materials[read_material_name(state, problem)].eos;
  const double density = state["density"].above(0);
  if (density >= eos.densest()) {
    throw state["density"].fault(fmt::format(
        "the Mie-Grüneisen pressure is infinite from rho0 s/(s - 1) = {:g}", eos.densest()));
  }
  const Value given = state.one_of({"pressure", "specific_energy"});
  const double pressure = given.key() == "pressure"
                              ? given.at_least(-eos.p_inf)
                              : eos.at(density, 1 / density, given.at_least(0)).pressure;
  return {eos, {density, pressure, state.get("velocity", "0").number()}};
}

MakeSolution along_axis(const Value& verify, const FlowProfile& profile) {
  const Point axis = read_axis(verify.get("axis", "x"));
  const Frame frame{1, verify.get("position", "0").number() * axis, axis, false};
  return [=](int) { return in_frame(frame, profile); };
}

/// The parameters common to the Sedov and Noh solutions, which are both symmetric about a centre.
struct Symmetric {
  Symmetric(const Value& verify, Deck& deck, const Point& default_centre) {
    const Eos eos = deck.problem.materials[read_material_name(verify, deck.problem)].eos;
    if (eos.kind != Eos::Kind::ideal_gas) throw verify["material"].fault("must be an ideal gas");
    gamma = eos.gamma;
    centre = verify.find("centre") ? read_point(verify["centre"], deck) : default_centre;
    if (const auto given = verify.find("dimension"))
      dimension = static_cast<int>(given->integer(1, 3));
    if (const auto given = verify.find("axis")) axis = read_axis(*given);
    axisymmetric = deck.problem.axisymmetric;
    const auto& initial = deck.problem.initial;
    const bool has_default = !verify.find("density") && !initial.empty();
    density = has_default ? initial[0].density(centre) : verify["density"].above(0);
  }

  Frame frame(int mesh_dimension) const {
    const int d = dimension.value_or(axisymmetric ? 3 : mesh_dimension);
    const Point usual = axisymmetric ? Point{0, 1, 0} : d == 1 ? Point{1, 0, 0} : Point{0, 0, 1};
    return {d, centre, axis.value_or(usual), true};
  }

  bool axisymmetric;
  double gamma;
  double density;
  Point centre;
  std::optional<int> dimension;
  std::optional<Point> axis;
};

/// Returns the energy of the equivalent blast in unbounded space: the first deposit's energy,
/// doubled for each side of the box that it lies on, since such a side is a plane of symmetry.
std::optional<double> full_space_energy(const Deck& deck) {
  if (!deck.mesh.box || deck.mesh.map || deck.problem.deposits.empty()) return std::nullopt;
  const Box& box = *deck.mesh.box;
  const Deposit& deposit = deck.problem.deposits[0];
  double energy = deposit.energy;
  for (int a = deck.problem.axisymmetric ? 1 : 0; a < box.dimension; ++a) {
    if (deposit.at[a] == box.min[a] || deposit.at[a] == box.max[a]) energy *= 2;
  }
  return energy;
}

MakeSolution read_sedov(const Value& verify, Deck& deck) {
  verify.keys(
      {"solution", "limits", "material", "density", "centre", "dimension", "axis", "energy"});
  const auto& deposits = deck.problem.deposits;
  const Symmetric blast(verify, deck, deposits.empty() ? Point{0, 0, 0} : deposits[0].at);
  const auto implied =
      verify.find("energy") || blast.dimension ? std::nullopt : full_space_energy(deck);
  const double energy = implied ? *implied : verify["energy"].above(0);
  // This call rejects an unsupported gamma now, instead of after the run.
  sedov_profile(3, blast.gamma, blast.density, energy);
  return [=](int mesh_dimension) {
    const Frame frame = blast.frame(mesh_dimension);
    return in_frame(frame, sedov_profile(frame.dimension, blast.gamma, blast.density, energy));
  };
}

MakeSolution read_noh(const Value& verify, Deck& deck) {
  verify.keys(
      {"solution", "limits", "material", "density", "centre", "dimension", "axis", "speed"});
  const Symmetric implosion(verify, deck, {0, 0, 0});
  const double speed = verify.get("speed", "1").above(0);
  return [=](int mesh_dimension) {
    const Frame frame = implosion.frame(mesh_dimension);
    return in_frame(frame, noh_profile(frame.dimension, implosion.gamma, implosion.density, speed));
  };
}

MakeSolution read_solution(const Value& verify, Deck& deck) {
  const Value name = verify["solution"];
  name.choice({"riemann", "sedov", "noh", "piston", "taylor_green"});
  if (name.text() == "sedov") return read_sedov(verify, deck);
  if (name.text() == "noh") return read_noh(verify, deck);
  if (name.text() == "riemann") {
    verify.keys({"solution", "limits", "axis", "position", "left", "right"});
    const Medium left = read_medium(verify["left"], deck.problem);
    return along_axis(verify, riemann_profile(left, read_medium(verify["right"], deck.problem)));
  }
  if (name.text() == "piston") {
    verify.keys({"solution", "limits", "axis", "position", "speed", "ahead"});
    const Medium ahead = read_medium(verify["ahead"], deck.problem);
    return along_axis(verify, piston_profile(ahead, verify["speed"].number()));
  }
  verify.keys({"solution", "limits"});
  return [](int) { return taylor_green_solution(); };
}

}  // namespace

void read_verification(const Value& verify, Deck& deck) {
  Verification verification;
  try {
    verification.solution = read_solution(verify, deck);
  } catch (const std::domain_error& error) {
    throw verify["solution"].fault(error.what());
  }
  const Value limits = verify.section("limits").keys(
      {"density_l1", "pressure_l1", "velocity_l1", "disturbance_l1", "energy_drift"});
  // Adding undisturbed material to the domain lowers the other norms, so a limit on any of them
  // also sets a default limit on disturbance_l1.
  if (limits.find("density_l1") || limits.find("pressure_l1") || limits.find("velocity_l1"))
    limits.get("disturbance_l1", "0.5");
  for (const Value& limit : limits.entries()) verification.limits[limit.key()] = limit.above(0);
  deck.verification = verification;
}

}  // namespace rankine
