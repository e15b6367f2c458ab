#include "hydro/boundary/wall_gaps.hpp"

#include "accel/profile.hpp"
#include "hydro/physics/ring.hpp"

namespace rankine {
namespace boundary {

/// A cell's faces are consecutive, and the thread of the first one serves them all.
struct TradeWithGaps {
  Geometry geometry;
  ArrayView<const BoundaryFace> faces;
  WallGaps::Drifted from, to;
  ArrayView<const Real> stiff_energies;
  Mixtures mixtures;
  FieldView<Cell, const MaterialId> material;
  FieldView<Cell, const Real> mass;
  FieldView<Cell, Real> energy;
  ArrayView<double> energy_given;

  RANKINE_FUNCTION void operator()(Index first) const {
    const Cell cell = faces[first].cell;
    if ((first > 0 && faces[first - 1].cell == cell) || !mixtures[cell].empty()) return;
    Real swept = 0;
    for (Index f = first; f < faces.size() && faces[f].cell == cell; ++f)
      swept += swept_volume(faces[f].corners);
    const Real before = energy[cell];
    energy[cell] += stiff_energies[material[cell]] * swept / mass[cell];
    energy_given[first] += double{mass[cell]} * (energy[cell] - before);
  }

  /// The areas are quadratic along the way, so Simpson's rule is exact.
  RANKINE_FUNCTION Real swept_volume(const FaceNodes& nodes) const {
    const int dimension = geometry == Geometry::spatial ? 3 : 2;
    CornerVectors<Real, 4> start;
    CornerVectors<Real, 4> move;
    RANKINE_UNROLL
    for (int k = 0; k < 4; ++k) {
      start[k] = from[nodes[k]];
      move[k] = to[nodes[k]] - start[k];
    }
    Real sum = 0;
    RANKINE_KEEP_ROLLED
    for (int point = 0; point < 3; ++point) {
      CornerVectors<Real, 4> x;
      RANKINE_UNROLL
      for (int k = 0; k < 4; ++k) x[k] = madd(static_cast<Real>(point) / 2, move[k], start[k]);
      RANKINE_UNROLL
      for (int k = 0; k < 4; ++k) {
        if (k >= corner_count(dimension - 1)) continue;
        const Real turn = geometry == Geometry::axisymmetric ? revolved(x[k].x, x[k ^ 1].x) : 1;
        sum += (point == 1 ? 4 * turn : turn) * dot(corner_area(dimension, x, k), move[k]);
      }
    }
    return sum / 6;
  }
};

}  // namespace boundary

namespace {

/// If a change of volume brings this much energy for each unit, it hardly changes the pressure. It
/// is zero for a gas. A solid has none, since it may leave the wall.
Real stiff_energy(const Material& material) {
  const Eos& eos = material.eos;
  if (!material.is_present || material.strength.shear_modulus > 0) return 0;
  return eos.kind == Eos::Kind::mie_gruneisen ? eos.rho0 * eos.c0 * eos.c0 / eos.gamma
                                              : eos.gamma * eos.p_inf / (eos.gamma - 1);
}

std::vector<Real> stiff_energies(const Problem& problem) {
  std::vector<Real> energies(problem.materials.size());
  std::ranges::transform(problem.materials, energies.begin(), stiff_energy);
  return energies;
}

std::vector<BoundaryFace> wall_faces(const Problem& problem, const BoundaryLayout& layout) {
  std::vector<BoundaryFace> faces;
  std::ranges::copy_if(layout.faces, std::back_inserter(faces), [&](const BoundaryFace& face) {
    return problem.boundaries[layout.conditions[face.face.index]].type ==
           BoundaryCondition::Type::wall;
  });
  return faces;
}

}  // namespace

bool WallGaps::are_needed(const Problem& problem, const DrawnWalls& walls) {
  return walls.sweep_volume && std::ranges::max(stiff_energies(problem)) > 0;
}

WallGaps::WallGaps(const State& state, const Problem& problem, const BoundaryLayout& layout)
    : state_(state),
      faces_(state.queue, "gaps::faces", wall_faces(problem, layout)),
      stiff_energies_(state.queue, "gaps::stiff_energies", stiff_energies(problem)),
      energy_given_(state.queue, "gaps::energy_given", faces_.size()) {}

void WallGaps::trade_for_first_half(Real dt) const { trade(after(0), after(dt / 2)); }
void WallGaps::trade_for_second_half(Real dt) const { trade(after(-dt / 2), after(0)); }

void WallGaps::trade_for_move(const FieldView<Node, const Real3>& target) const {
  trade(after(0), {target, state_.velocity.read(), 0});
}

void WallGaps::trade(const Drifted& from, const Drifted& to) const {
  const Stage stage(state_.queue, "boundary::gaps", faces_.bytes() + 2 * energy_given_.bytes());
  for_each(state_.queue, "boundary::gaps", Range(faces_.size()),
           boundary::TradeWithGaps{state_.geometry, faces_.read(), from, to, stiff_energies_.read(),
                                   state_.mixtures(), state_.material.read(), state_.mass.read(),
                                   state_.energy.write(), energy_given_.write()});
}

}  // namespace rankine
