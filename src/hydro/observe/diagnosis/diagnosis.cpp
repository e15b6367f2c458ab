#include "hydro/observe/diagnosis/diagnosis.hpp"

#include <fmt/format.h>

#include "accel/reducers.hpp"
#include "accel/system/host_loops.hpp"
#include "hydro/observe/step_rates.hpp"
#include "hydro/state/host/describe.hpp"
#include "hydro/state/host_geometry.hpp"

namespace rankine {
namespace {

constexpr const char* overflow_advice = "Try units in which the deck's numbers are closer to 1.";

std::string tangling_advice(const Problem& problem) {
  if (problem.has_strength()) {
    return std::string(
               "The mesh has tangled, and the nodes of a solid stay with the material. Try an "
               "earlier time.end, or cells that start long in the direction in which they will be "
               "crushed.") +
           (problem.may_remap() ? " A fluid that streams past a solid drags its surface along, "
                                  "unless the two are separate bodies, which slide."
                                : "");
  }
  if (problem.motion == MeshMotion::lagrangian) {
    return "The mesh has tangled: it moves with the material, and cannot follow strong shear. A "
           "shorter step would only hide that. Try mesh.motion: auto, or an earlier time.end.";
  }
  if (problem.motion == MeshMotion::eulerian) {
    return "The nodes moved too far in one step for the mesh to return. Try a lower time.cfl, or "
           "a weaker contrast in density there.";
  }
  const bool may_be_eulerian =
      std::ranges::none_of(problem.boundaries, [](const BoundaryCondition& condition) {
        return condition.type == BoundaryCondition::Type::pressure ||
               condition.type == BoundaryCondition::Type::velocity;
      });
  return std::string(
             "The mesh has tangled, and the remap could not prevent it. A shorter step "
             "would only hide that. Try ") +
         (may_be_eulerian ? "mesh.motion: eulerian, " : "") +
         "cells that are closer to square, or an earlier time.end.";
}

/// Whether the cell's material, or any part of it, is denser than its equation of state allows.
bool is_past_eos_limit(const Problem& problem, const HostState& state, Index c, double volume) {
  const auto is_past = [&](int material, double density) {
    return density >= problem.materials[material].eos.densest();
  };
  if (state.parts_of(c).empty()) return is_past(state.material[c], state.mass[c] / volume);
  return std::ranges::any_of(state.parts_of(c), [&](const MaterialPart& part) {
    return is_past(part.material, part.mass / (part.fraction * volume));
  });
}

/// What can be wrong with a cell. If several faults occur, the one listed last is reported, since
/// it is the most informative.
enum CellFault { not_finite, past_eos_limit, inverted };

Breakdown make_breakdown(const WorstCell& cell, const char* cause, const std::string& what,
                         CycleAndTime now, const std::string& advice) {
  return {{Failure::breakdown,
           fmt::format("cell {} at {} {} in cycle {}, at t = {:.6g}. {}", cell.cell_id,
                       describe(cell.position), what, now.cycle, now.time, advice)},
          cause,
          cell};
}

}  // namespace

Breakdown failed_contact(const WorstCell& cell, bool is_cut_by_chord, CycleAndTime now) {
  if (is_cut_by_chord) {
    return make_breakdown(
        cell, "contact", "has gone into a fluid", now,
        "The fluid's face there is too long to follow this curved surface. Its nodes stay with the "
        "material, so a flow around a body draws them apart. Try shorter faces, or an earlier "
        "time.end, or let the fluid share the body's nodes.");
  }
  return make_breakdown(
      cell, "contact", "has gone into another surface", now,
      "Contact cannot part two faces that are both driven or held, or cells that have tangled. Try "
      "an earlier time.end, or cells of about one size on both sides.");
}

Breakdown wall_crossing(const WorstCell& cell, CycleAndTime now) {
  return make_breakdown(
      cell, "wall", "has gone through a wall", now,
      "A wall keeps material in, and has no outside. For a rigid obstacle, give its faces a "
      "velocity of zero. If the mesh has folded there, try cells that are closer to square, or an "
      "earlier time.end.");
}

Breakdown drive_too_abrupt(double dt, CycleAndTime now) {
  return {{Failure::breakdown,
           fmt::format("the time step collapsed to {:.3g} in cycle {}, at t = {:.6g}, since a "
                       "boundary's value changes faster than its cells can follow. Try a formula "
                       "that stays bounded, or an earlier time.end.",
                       dt, now.cycle, now.time)},
          "formula"};
}

void Diagnosis::check_cells_after(Real drift) const {
  check_cells(tabulate_on_host("diagnosis::volumes", mesh_.corners.size(), [&](Index c) {
    CornerPoints moved;
    for (int k = 0; k < max_corners; ++k) {
      const Index n = mesh_.corners[c][k].index;
      moved[k] = vector_cast<double>(madd(drift, state_.velocity[n], state_.position[n]));
    }
    return static_cast<Real>(volume_in(problem_.geometry(mesh_.dimension), moved));
  }));
}

void Diagnosis::check_cells(std::span<const Real> volumes) const {
  const auto examine = [&](Index c, WorstCell& worst) {
    const double volume = volumes[c];
    const auto record_fault = [&](CellFault fault) { worst.merge(candidate({c}, fault, fault)); };
    if (!std::isfinite(volume) || !std::isfinite(state_.energy[c])) {
      record_fault(not_finite);
    } else if (volume <= 0) {
      record_fault(inverted);
    } else if (is_past_eos_limit(problem_, state_, c, volume)) {
      record_fault(past_eos_limit);
    }
  };
  const WorstCell worst = mesh_.comm.all_reduce(
      reduce_on_host<WorstCell>("diagnosis::cells", Blocks(mesh_.cells().size()), examine));
  if (!worst.found()) return;
  if (worst.kind == not_finite) {
    throw breakdown(worst, "not_finite", "took a value that is not finite", overflow_advice);
  }
  if (has_tangled(worst)) {
    throw breakdown(worst, "tangled", worst.kind == inverted ? "inverted" : "was crushed",
                    tangling_advice(problem_));
  }
  if (worst.kind == past_eos_limit) {
    throw breakdown(worst, "eos_limit", "passed the highest density of its equation of state",
                    "Try a weaker drive, or a fit that holds at this compression.");
  }
  throw breakdown(worst, "long_step", "inverted",
                  "Its shape was sound before this step, so the step was too long. Try a lower "
                  "time.cfl or a time.max_step, and the scheme's default viscosity.");
}

void Diagnosis::check_finite(std::span<const Real> pressures, double sum) const {
  const WorstCell worst = mesh_.comm.all_reduce(reduce_on_host<WorstCell>(
      "diagnosis::finite", Blocks(mesh_.cells().size()), [&](Index c, WorstCell& found) {
        if (!std::isfinite(pressures[c])) found.merge(candidate({c}, 0));
      }));
  if (worst.found())
    throw breakdown(worst, "not_finite", "took a value that is not finite", overflow_advice);
  if (std::isfinite(sum)) return;
  throw Breakdown({Failure::breakdown,
                   fmt::format("the total energy is not finite in cycle {}, at t = {:.6g}. {}",
                               now_.cycle, now_.time, overflow_advice)},
                  "not_finite");
}

void Diagnosis::report_collapse(double dt) const {
  const WorstCell cell = limiting_cell();
  const std::string what =
      fmt::format("is down to {:.2g} of its thickness, and the time step collapsed to {:.3g}",
                  measure_of(cell, &Diagnosis::thickness_ratio), dt);
  if (has_tangled(cell)) throw breakdown(cell, "tangled", what, tangling_advice(problem_));
  throw breakdown(cell, "crushed", what,
                  "The material there is being pressed into no volume, or has become too stiff to "
                  "follow. Try an earlier time.end, or a weaker drive.");
}

GlobalId Diagnosis::count_tangled() const {
  const auto count = [&](Index c, Sum<GlobalId>& tangled) {
    const CornerPoints now = corner_points(mesh_.corners[c], state_.position);
    if (cell_distortion(mesh_.dimension, now) > Scheme::tangled &&
        added_distortion({c}) > Scheme::tangled / 2)
      tangled.add(1);
  };
  return mesh_.comm.sum(
      reduce_on_host<Sum<GlobalId>>("diagnosis::tangled", Blocks(mesh_.cells().size()), count)
          .value());
}

void Diagnosis::report_tangling() const {
  const auto worst = reduce_on_host<WorstCell>("diagnosis::tangled", Blocks(mesh_.cells().size()),
                                               [&](Index c, WorstCell& found) {
                                                 const double distortion = added_distortion({c});
                                                 if (distortion >= found.score)
                                                   found.merge(candidate({c}, distortion));
                                               });
  throw breakdown(mesh_.comm.all_reduce(worst), "tangled", "is tangled", tangling_advice(problem_));
}

std::string Diagnosis::describe_limiting_cell() const {
  const WorstCell cell = limiting_cell();
  return fmt::format("cell {} at {}, which has {:.2g} of its first thickness", cell.cell_id,
                     describe(cell.position), measure_of(cell, &Diagnosis::thickness_ratio));
}

WorstCell Diagnosis::candidate(Cell cell, double score, int kind) const {
  const Point centre = Mesh::mean_position(mesh_.vertices(cell), state_.position);
  return {score, mesh_.cell_ids[cell.index], is_finite(centre) ? centre : mesh_.centre(cell), kind};
}

WorstCell Diagnosis::limiting_cell() const {
  const HostArray<double> rates = step_rates(mesh_, problem_, state_);
  return mesh_.comm.all_reduce(reduce_on_host<WorstCell>(
      "diagnosis::step", Blocks(mesh_.cells().size()), [&](Index c, WorstCell& fastest) {
        if (rates[c] >= fastest.score) fastest.merge(candidate({c}, rates[c]));
      }));
}

double Diagnosis::measure_of(const WorstCell& cell,
                             double (Diagnosis::*measure)(Cell) const) const {
  const auto found = std::ranges::find(mesh_.cell_ids, cell.cell_id);
  const Cell mine{static_cast<Index>(found - mesh_.cell_ids.begin())};
  return mesh_.comm.max(found == mesh_.cell_ids.end() ? WorstCell().score : (this->*measure)(mine));
}

double Diagnosis::thickness_ratio(Cell cell) const {
  const Corners& corners = mesh_.corners[cell.index];
  return cell_thickness(mesh_.dimension, corner_points(corners, state_.position)) /
         cell_thickness(mesh_.dimension, corner_points(corners, mesh_.positions));
}

double Diagnosis::volume_ratio(Cell cell) const {
  const Corners& corners = mesh_.corners[cell.index];
  return cell_volume(mesh_.dimension, corner_points(corners, state_.position)) /
         cell_volume(mesh_.dimension, corner_points(corners, mesh_.positions));
}

double Diagnosis::added_distortion(Cell cell) const {
  const Corners& corners = mesh_.corners[cell.index];
  return cell_distortion(mesh_.dimension, corner_points(corners, state_.position)) -
         cell_distortion(mesh_.dimension, corner_points(corners, mesh_.positions));
}

// A compression along one axis reduces a cell's thickness and its volume by the same factor. Shear
// reduces the thickness far more than the volume.
bool Diagnosis::has_tangled(const WorstCell& cell) const {
  const double thinned = measure_of(cell, &Diagnosis::thickness_ratio);
  const bool sheared = thinned < 0.2 * measure_of(cell, &Diagnosis::volume_ratio);
  return measure_of(cell, &Diagnosis::added_distortion) > 1 || sheared;
}

Breakdown Diagnosis::breakdown(const WorstCell& cell, const char* cause, const std::string& what,
                               const std::string& advice) const {
  return make_breakdown(cell, cause, what, now_, advice);
}

}  // namespace rankine
