// The load that the outside puts on an open face, and the material that it sends in. docs/remap.md
// gives the reasons.
#pragma once

#include "hydro/boundary/host/open_faces.hpp"
#include "hydro/boundary/open/crossing.hpp"
#include "hydro/physics/volume.hpp"
#include "hydro/state/state.hpp"

namespace rankine::boundary {

/// The cell inside an open face, as the coming step will find it at its middle.
struct Inside {
  int material;
  Matter matter;
  Real3 velocity;
  Real mass_per_area;
};

/// The cells of a flushed state.
struct InsideCells {
  Geometry geometry;
  FieldView<Node, const Real3> position, velocity;
  FieldView<Cell, const MaterialId> material;
  FieldView<Cell, const Real> mass, energy;
  FieldView<Cell, const Real> mixed_pressure, mixed_sound_speed_squared;
  Mixtures mixtures;
  ArrayView<const Eos> equations;

  RANKINE_FUNCTION Inside behind(const OpenFace& face, Real dt) const {
    const Cell c = face.cell;
    CornerVectors<Real, max_corners> start;
    CornerVectors<Real, max_corners> middle;
    Real3 sum{};
    RANKINE_UNROLL
    for (int k = 0; k < max_corners; ++k) {
      start[k] = position[face.cell_nodes[k]];
      middle[k] = madd(dt / 2, velocity[face.cell_nodes[k]], start[k]);
      sum += velocity[face.cell_nodes[k]];
    }
    const Real v = volume_in(geometry, middle) / mass[c];
    const Eos& eos = equations[material[c]];
    const bool is_mixed = !mixtures[c].empty();
    const Real pressure =
        is_mixed ? mixed_pressure[c]
                 : eos.pressure_after(v, v - volume_in(geometry, start) / mass[c], energy[c]);
    const Real squared =
        is_mixed ? mixed_sound_speed_squared[c] : eos.at(1 / v, v, energy[c]).sound_speed_squared;
    return {material[c],
            {1 / v, pressure, energy[c], root(greater(squared, Real(0)))},
            sum / Real(max_corners),
            mass[c] / face.area};
  }
};

struct MeetOutside {
  InsideCells cells;
  ArrayView<const OpenFace> faces;
  ArrayView<const StateOutside> states;
  ArrayView<Crossing> crossings;
  ArrayView<Real4> loads;  ///< A shear stress and a pressure, at each corner of each boundary face.
  Real dt;
  bool has_returned;  ///< Whether the mesh has just been remapped.

  RANKINE_FUNCTION void operator()(Index f) const {
    const OpenFace& face = faces[f];
    const StateOutside& outside = states[f];
    const int corners = cells.geometry == Geometry::spatial ? 4 : 2;
    Real3 velocity{};
    Real mean_head = 0;
    for (int k = 0; k < corners; ++k) {
      velocity += cells.velocity[face.nodes[k]] / static_cast<Real>(corners);
      mean_head += face.heads[k] / static_cast<Real>(corners);
    }
    const Real inward = greater(-dot(velocity, face.normal), Real(0));
    Crossing& crossing = crossings[f];
    if (face.opening == Opening::inflow)
      return let_in(crossing, outside.material, outside.matter.density, outside.matter.energy,
                    inward);

    const Inside inside = cells.behind(face, dt);
    const Real density = inside.matter.density;
    crossing.excess = velocity - outside.velocity;
    // A given pressure belongs to the face's centre, and the others to the cell's.
    const Real head = face.opening == Opening::outflow ? 0 : density * mean_head;
    const Answer answer = answer_of(face, outside, crossing.jet, velocity);

    // The outside may be much stiffer than the cell, so its answer is implicit in the face's speed.
    const Real own = inside.matter.pressure;
    const Real asked =
        own + (answer.pressure - head - own) / (1 + answer.impedance * dt / inside.mass_per_area);
    // Where it has no say, the face bears its cell's pressure, and is drawn towards the cell's
    // speed.
    const Real extrapolated = madd(density * inside.matter.sound_speed,
                                   dot(velocity - inside.velocity, face.normal), own);
    const Real say = answer.directness * reach_upstream(face, outside, inside);
    const Real pressure = madd(say, asked - extrapolated, extrapolated);

    // What enters brings the momentum along the face that it had outside.
    const bool is_outside_material = answer.directness >= Real(0.5);
    const Real flux = answer.directness * answer.entering.density * inward;
    const Real3 slip = outside.velocity - velocity;
    const Real3 shear = flux / (1 + 2 * flux * dt / inside.mass_per_area) *
                        (slip - dot(slip, face.normal) * face.normal);
    let_in(crossing, is_outside_material ? outside.material : Crossing::own_contents,
           answer.entering.density, answer.entering.energy, inward);
    for (int k = 0; k < corners; ++k)
      loads[face.index * corners + k] = {shear, madd(density, face.heads[k], pressure)};
  }

  /// Whether a wave that runs along the side goes on beside it. It does beyond an outflow, and in a
  /// supersonic stream, where every steady wave is oblique.
  RANKINE_FUNCTION static bool takes_oblique_waves(const OpenFace& face,
                                                   const StateOutside& outside) {
    return face.opening == Opening::outflow ||
           (face.opening == Opening::far_field && outside.is_supersonic() &&
            !outside.flows_in(face.normal));
  }

  /// How the outside answers a face's motion.
  struct Answer {
    Real pressure;
    Real impedance;
    Real directness;  ///< cos² of the angle between the face's normal and the wave that meets it.
    Wave::Behind entering;
  };

  RANKINE_FUNCTION Answer answer_of(const OpenFace& face, const StateOutside& outside,
                                    const Real3& jet, const Real3& velocity) const {
    const Eos& eos = cells.equations[outside.material];
    const Wave wave(eos, outside.matter);
    // What a back pressure sends in starts from rest. If it kept that pressure at any speed, it
    // would bring its kinetic energy from nowhere, and a backflow would feed itself.
    if (face.opening == Opening::back_pressure) {
      const Wave::Behind still = wave.at_pressure(outside.back_pressure);
      const Real squared =
          eos.at(still.density, 1 / still.density, still.energy).sound_speed_squared;
      const Wave drawn(
          eos, {still.density, still.pressure, still.energy, root(greater(squared, Real(0)))});
      const Real inward = greater(-dot(velocity, face.normal), Real(0));
      const Wave::Behind stream = drawn.in_stream(inward);
      return {stream.pressure, stream.impedance, 1,
              drawn.in_stream(lesser(inward, drawn.choking_speed()))};
    }
    if (!face.is_outside_known) return {outside.matter.pressure, 0, 0, wave.behind(0)};
    const Real3 change = velocity - (outside.velocity + jet);
    Real jump = dot(change, face.normal);
    Real directness = 1;
    // A change that is only round-off, or half of the lasting jet, counts as head-on. Its
    // direction would otherwise wander, and keep a steady flow from settling.
    if (takes_oblique_waves(face, outside)) {
      const Real noise =
          Real(1e4) * std::numeric_limits<Real>::epsilon() * outside.matter.sound_speed;
      const Real least = madd(noise, noise, dot(jet, jet) / 4 + std::numeric_limits<Real>::min());
      directness = madd(jump, jump, least) / (dot(change, change) + least);
      jump = directness > 0 ? jump / root(directness) : 0;
    }
    const Wave::Behind behind = wave.at_boundary(jump, dot(outside.velocity + jet, face.normal));
    return {behind.pressure, behind.impedance, directness, behind};
  }

  /// It fades from 1 to 0 as the flow out of the cell goes from Mach 1 to 1.2. A given state still
  /// reaches the cell if it is strong enough to drive a shock against that flow. An outflow's state
  /// is only a guess, so it has no say in a supersonic flow along the side that it lacks itself.
  RANKINE_FUNCTION Real reach_upstream(const OpenFace& face, const StateOutside& outside,
                                       const Inside& inside) const {
    const Real outward = dot(inside.velocity, face.normal);
    const bool is_outflow = face.opening == Opening::outflow;
    const Real3 passing = madd(-lesser(outward, Real(0)), face.normal, inside.velocity);
    const Real speed = is_outflow && !outside.is_supersonic() ? norm(passing) : outward;
    const Real sound = inside.matter.sound_speed;
    if (!(speed > sound)) return 1;
    if (!is_outflow) {
      const Real jump = Wave(cells.equations[inside.material], inside.matter).jump_at(speed);
      const Real standing = madd(inside.matter.density * speed, jump, inside.matter.pressure);
      const Real3 behind = madd(-jump, face.normal, inside.velocity);
      const Answer answer = answer_of(face, outside, {}, behind);
      if (answer.pressure > standing) return 1;
    }
    return 5 * speed < 6 * sound ? 6 - 5 * speed / sound : 0;
  }

  RANKINE_FUNCTION void let_in(Crossing& crossing, int material, Real density, Real energy,
                               Real inward) const {
    if (has_returned || (material != crossing.material && inward > 0)) crossing.depth = 0;
    if (crossing.depth > 0 && inward == 0) return;
    crossing.material = material;
    const Real kept = crossing.depth > 0 ? crossing.depth / madd(inward, dt, crossing.depth) : 0;
    crossing.depth = madd(inward, dt, crossing.depth);
    crossing.density = madd(kept, crossing.density - density, density);
    crossing.energy_density =
        madd(kept, crossing.energy_density - density * energy, density * energy);
  }
};

}  // namespace rankine::boundary
