// How the parts of a mixed cell share its strain and its work. Each part is strained towards one
// common pressure, so the softest takes the most: air beside water stays as soft as air.
// docs/remap.md has the formulas.
#pragma once

#include "hydro/physics/mixture.hpp"

namespace rankine {

/// The part of an internal energy that can be taken away without making the material invalid.
template <class T>
RANKINE_FUNCTION T thermal_energy(const T& p_inf, const T& energy, const T& volume) {
  return greater(madd(-p_inf, volume, energy), T(0));
}

class Closure {
 public:
  RANKINE_FUNCTION Closure(std::span<MaterialPart> parts, std::span<const Eos> equations)
      : parts_(parts), equations_(equations) {}

  /// Notes the parts' state at the start of a step, when the cell has this volume.
  RANKINE_FUNCTION void start_step(Real volume) const {
    for (MaterialPart& part : parts_) {
      part.volume = part.fraction * volume;
      const Real density = part.mass / part.volume;
      const auto found = equations_[part.material].at(density, 1 / density, part.energy);
      part.pressure = found.pressure;
      part.modulus = greater(density * found.sound_speed_squared, Real(0));
      part.cohesion = found.cohesion;
    }
  }

  /// Σ αK. A part that has reached its bound is strained with the cell, so this limits the step.
  RANKINE_FUNCTION Real stiffest_modulus() const {
    Real sum = 0;
    for (const MaterialPart& part : parts_) sum += part.fraction * part.modulus;
    return sum;
  }

  /// Wood's modulus, which the cell has while its parts share one pressure. It sets the viscosity,
  /// of which a thousandth of the stiffest modulus keeps enough to damp the stiff parts' ringing.
  /// A gap closes freely, so the speed of sound falls with the share of the cell that has torn.
  RANKINE_FUNCTION Real shared_modulus() const {
    const Real least = Real(1e-3) * stiffest_modulus();
    if (!(least > 0)) return 0;
    Real compliance = 0;
    Real cohesion = 1;
    for (const MaterialPart& part : parts_) {
      compliance += part.fraction / greater(part.modulus, least);
      cohesion -= part.fraction * (1 - part.cohesion);
    }
    return cohesion * cohesion / compliance;
  }

  /// The cell's pressure at the middle of the step, when it has this volume.
  RANKINE_FUNCTION Real midstep_pressure(Real volume) const {
    divide_strain(volume);
    Real sum = 0;
    for (const MaterialPart& part : parts_) {
      const Real change = part.volume * part.strain;
      sum += (part.volume + change) *
             equations_[part.material].pressure_after((part.volume + change) / part.mass,
                                                      change / part.mass, part.energy);
    }
    return sum / volume;
  }

  /// Ends a step that has left the cell with this volume and internal energy. Each part does the
  /// p dV work of its own pressure, and shares the rest, which is mostly viscous heating.
  RANKINE_FUNCTION void end_step(Real volume, Real energy) const {
    divide_strain(volume);
    Real rest = energy;
    Real mass = 0;
    Real thermal = 0;
    for (MaterialPart& part : parts_) {
      work_on(part);
      part.fraction = part.volume / volume;
      rest -= part.mass * part.energy;
      mass += part.mass;
      thermal += thermal_energy_of(part);
    }
    // A loss is taken from the parts that have it to give.
    const bool is_loss = rest < 0 && -rest < thermal;
    for (MaterialPart& part : parts_)
      part.energy += is_loss ? rest * (thermal_energy_of(part) / thermal) / part.mass : rest / mass;
  }

 private:
  /// Sets each part's strain, so that their volumes add up to `volume`.
  RANKINE_FUNCTION void divide_strain(Real volume) const {
    Real old_volume = 0;
    for (const MaterialPart& part : parts_) old_volume += part.volume;
    const Real strain = (volume - old_volume) / old_volume;
    for (MaterialPart& part : parts_) part.strain = strain;
    // A cold gas has no stiffness, and is given a little so that it can be divided by.
    const Real stiffest = stiffest_modulus();
    if (!(stiffest > 0)) return;
    const auto compliance_of = [&](const MaterialPart& part) {
      return 1 / madd(Real(1e-8), stiffest, part.modulus);
    };

    // The pressures are taken from that of the softest part, which the common one is nearest to.
    const MaterialPart* softest = parts_.data();
    for (const MaterialPart& part : parts_) {
      if (part.modulus < softest->modulus) softest = &part;
    }
    const Real base = softest->pressure;
    Real compliance = 0;
    Real relief = 0;
    for (const MaterialPart& part : parts_) {
      compliance += part.fraction * compliance_of(part);
      relief += part.fraction * compliance_of(part) * (part.pressure - base);
    }
    const Real common = (relief - strain) / compliance;

    // What some parts gain beyond the cell's strain, the others must lose.
    Real gained = 0;
    Real lost = 0;
    for (MaterialPart& part : parts_) {
      part.strain =
          bounded(part, (part.pressure - base - common) * compliance_of(part), strain) - strain;
      (part.strain > 0 ? gained : lost) += part.fraction * std::abs(part.strain);
    }
    const Real exchanged = lesser(gained, lost);
    for (MaterialPart& part : parts_) {
      const Real share = exchanged > 0 ? exchanged / (part.strain > 0 ? gained : lost) : 0;
      part.strain = madd(share, part.strain, strain);
    }
  }

  /// The linear law holds only so far. So in one step a part loses at most half of the volume that
  /// it can, and gains at most half of its own. A trace, whose state is mostly rounding, gains
  /// less.
  RANKINE_FUNCTION Real bounded(const MaterialPart& part, Real wanted, Real cell_strain) const {
    constexpr Real trace = 1e-4;
    const auto room =
        static_cast<Real>(1 - part.mass / part.volume / equations_[part.material].densest());
    const Real least = lesser(cell_strain, -room / 2);
    const Real most = greater(cell_strain, Real(0)) + lesser(part.fraction / trace, Real(1)) / 2;
    return lesser(greater(wanted, least), most);
  }

  RANKINE_FUNCTION void work_on(MaterialPart& part) const {
    const Eos& eos = equations_[part.material];
    const Real v = part.volume / part.mass;
    const Real change = v * part.strain;
    const Real old_thermal = thermal_energy(eos.p_inf, part.energy, v);
    part.energy -= eos.pressure_after(v + change / 2, change / 2, part.energy) * change;
    part.volume += part.volume * part.strain;
    // No expansion within the bounds takes nine tenths of a gas's heat, but its prediction may.
    // A liquid that tears first does no more work, and needs no such guard.
    const bool tears_first = eos.can_tear() && eos.min_pressure > -eos.p_inf;
    if (eos.kind != Eos::Kind::mie_gruneisen && !tears_first && old_thermal > 0)
      part.energy = greater(part.energy, madd(eos.p_inf, v + change, old_thermal / 10));
  }

  RANKINE_FUNCTION Real thermal_energy_of(const MaterialPart& part) const {
    return thermal_energy(equations_[part.material].p_inf, part.mass * part.energy, part.volume);
  }

  std::span<MaterialPart> parts_;
  std::span<const Eos> equations_;
};

}  // namespace rankine
