#include "hydro/boundary/wall_gaps.hpp"

#include "hydro/physics/ring.hpp"
#include "hydro/state/host_geometry.hpp"

namespace rankine {
namespace boundary {

/// A cell's faces are consecutive, and the thread of the first one serves them all.
struct TradeWithGaps {
  Geometry geometry;
  ArrayView<const WallGaps::GapFace> faces;
  Positions from, to;
  Real per_time;
  ArrayView<const WallGaps::Stiffness> stiffnesses;
  Mixtures mixtures;
  FieldView<Cell, const MaterialId> material;
  FieldView<Cell, const Real> mass;
  FieldView<Cell, Real> energy;
  ArrayView<Real> lent;
  ArrayView<double> energy_given;

  RANKINE_FUNCTION void operator()(Index first) const {
    const Cell cell = faces[first].cell;
    if ((first > 0 && faces[first - 1].cell == cell) || !mixtures[cell].empty()) return;
    Real swept = 0;
    for (Index f = first; f < faces.size() && faces[f].cell == cell; ++f)
      swept += swept_volume(faces[f].corners);
    const auto [modulus, stiff_energy] = stiffnesses[material[cell]];
    if (modulus == 0) return;

    // The bulk viscosity acts as if the pressure were taken this much later. The gap lends what it
    // would trade in that time, or the cell would answer its sweep with a lasting pressure.
    const Real lead = Scheme::sound_damping * faces[first].thickness *
                      root(mass[cell] / (modulus * faces[first].volume));
    const Real loan = stiff_energy * swept * lead * per_time;
    const Real before = energy[cell];
    energy[cell] += madd(stiff_energy, swept, loan - lent[first]) / mass[cell];
    lent[first] = loan;
    if (energy_given.size() > 0)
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

WallGaps::Stiffness stiffness_of(const Material& material) {
  const Eos& eos = material.eos;
  if (!material.is_present || material.strength.shear_modulus > 0) return {0, 0};
  const bool is_gas = eos.kind != Eos::Kind::mie_gruneisen;
  const Real modulus = is_gas ? eos.gamma * eos.p_inf : eos.rho0 * eos.c0 * eos.c0;
  return {modulus, modulus / (is_gas ? eos.gamma - 1 : eos.gamma)};
}

std::vector<WallGaps::Stiffness> stiffnesses_of(const Problem& problem) {
  std::vector<WallGaps::Stiffness> stiffnesses(problem.materials.size());
  std::ranges::transform(problem.materials, stiffnesses.begin(), stiffness_of);
  return stiffnesses;
}

std::vector<WallGaps::GapFace> wall_faces(const Mesh& mesh, const Problem& problem,
                                          const BoundaryLayout& layout) {
  std::vector<WallGaps::GapFace> faces;
  for (const BoundaryFace& face : layout.faces) {
    const int condition = layout.conditions[face.face.index];
    if (problem.boundaries[condition].type != BoundaryCondition::Type::wall) continue;
    const CornerPoints cell = corner_points(mesh.corners[face.cell.index], mesh.positions);
    faces.push_back({face.corners, face.cell,
                     static_cast<Real>(cell_thickness(mesh.dimension, cell)),
                     static_cast<Real>(volume_in(problem.geometry(mesh.dimension), cell))});
  }
  return faces;
}

}  // namespace

bool WallGaps::are_needed(const Problem& problem, const DrawnWalls& walls) {
  return walls.sweep_volume && std::ranges::any_of(problem.materials, [](const Material& material) {
           return stiffness_of(material).modulus > 0;
         });
}

WallGaps::WallGaps(const Queue& queue, const Mesh& mesh, const Problem& problem,
                   const BoundaryLayout& layout)
    : faces_(queue, "gaps::faces", wall_faces(mesh, problem, layout)),
      stiffnesses_(queue, "gaps::stiffnesses", stiffnesses_of(problem)),
      lent_(queue, "gaps::lent", faces_.size()),
      energy_given_(queue, "gaps::energy_given", faces_.size()) {}

void WallGaps::trade(const State& state, const Positions& from, const Positions& to,
                     Real per_time) const {
  for_each(Stage(state.queue, "boundary::gaps", faces_.bytes() + 2 * energy_given_.bytes()),
           Range(faces_.size()),
           boundary::TradeWithGaps{state.geometry, faces_.read(), from, to, per_time,
                                   stiffnesses_.read(), state.mixtures(), state.material.read(),
                                   state.mass.read(), state.energy.write(), lent_.write(),
                                   state.account(energy_given_)});
}

}  // namespace rankine
