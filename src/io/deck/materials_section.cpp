#include <fmt/format.h>

#include "io/deck/sections.hpp"

namespace rankine {
namespace {

Real real(double value) { return static_cast<Real>(value); }

Eos read_eos(const Value& material) {
  // If "eos" is given, the keys of that equation of state are checked below. If it is missing, it
  // is probably misspelt, so look for an unknown key first.
  if (!material.find("eos"))
    material.keys(
        {"eos", "gamma", "p_inf", "rho0", "c0", "s", "gamma0", "min_pressure", "strength"});
  Eos eos;
  eos.kind = static_cast<Eos::Kind>(
      material["eos"].choice({"ideal_gas", "stiffened_gas", "mie_gruneisen"}));
  switch (eos.kind) {
    case Eos::Kind::ideal_gas:
      material.keys({"eos", "gamma", "min_pressure", "strength"});
      eos.gamma = real(material["gamma"].above(1));
      break;
    case Eos::Kind::stiffened_gas:
      material.keys({"eos", "gamma", "p_inf", "min_pressure", "strength"});
      eos.gamma = real(material["gamma"].above(1));
      eos.p_inf = real(material["p_inf"].at_least(0));
      break;
    case Eos::Kind::mie_gruneisen:
      material.keys({"eos", "rho0", "c0", "s", "gamma0", "min_pressure", "strength"});
      eos.rho0 = real(material["rho0"].above(0));
      eos.c0 = real(material["c0"].above(0));
      eos.s = real(material["s"].at_least(0));
      eos.gamma = real(material["gamma0"].above(0));
      break;
  }
  if (const auto floor = material.find("min_pressure")) {
    if (floor->number() > 0)
      throw floor->fault("must be 0 or below: it is the greatest tension, as a pressure");
    eos.min_pressure = real(floor->number());
  }
  return eos;
}

void read_johnson_cook(const Value& law, Strength& strength) {
  law.keys({"a", "b", "n", "c", "m", "reference_strain_rate", "specific_heat", "room_temperature",
            "melt_temperature"});
  strength.yield_stress = real(law["a"].at_least(0));
  const double room = law["room_temperature"].number();
  strength.johnson_cook = {real(law["b"].at_least(0)),
                           real(law["n"].above(0)),
                           real(law["c"].at_least(0)),
                           real(law["m"].above(0)),
                           real(1 / law["reference_strain_rate"].above(0)),
                           {real(1 / law["specific_heat"].above(0)), real(room),
                            real(law["melt_temperature"].above(room))}};
}

Strength read_strength(const Value& section) {
  section.keys({"shear_modulus", "yield_stress", "hardening", "johnson_cook"});
  Strength strength;
  strength.shear_modulus = real(section["shear_modulus"].above(0));
  if (section.find("johnson_cook")) {
    if (const auto hardening = section.find("hardening"))
      throw hardening->fault("johnson_cook has a hardening of its own");
    read_johnson_cook(section.one_of({"yield_stress", "johnson_cook"}), strength);
  } else if (section.find("yield_stress") || section.find("hardening")) {
    strength.yield_stress = real(section["yield_stress"].at_least(0));
    strength.hardening = real(section.get("hardening", "0").at_least(0));
  }
  return strength;
}

}  // namespace

void read_materials(const Value& materials, Problem& problem) {
  for (const Value& material : materials.entries()) {
    problem.materials.push_back({material.key(), read_eos(material)});
    if (const auto strength = material.find("strength"))
      problem.materials.back().strength = read_strength(*strength);
  }
  if (problem.materials.empty() || problem.materials.size() > max_materials)
    throw materials.fault(fmt::format("a deck has 1 to {} materials", max_materials));
}

}  // namespace rankine
