// What the boundary conditions do when a remap moves the mesh.

#include "hydro/boundary/boundaries.hpp"

namespace rankine {

using boundary::along_walls;

void Boundaries::before_remap(const State& state, const FieldView<Node, const Real3>& target) {
  if (gaps_) gaps_->trade(state, state.positions(), {target, state.velocity.read(), 0});
  if (saved_velocity_.size() != nodes_.size())
    saved_velocity_ = NumArray<Real3>(state.queue, saved_velocity_.label(), nodes_.size());
  const auto velocity = state.velocity.read();
  const auto saved = saved_velocity_.write();
  for_each(
      state.queue, "boundary::save", nodes_.members(),
      KOKKOS_LAMBDA(Member<Node> member) { saved[member.place] = velocity[member.item]; });
}

// The kinetic energy that the conditions remove, in the frame of the boundary, becomes heat. The
// rest is work by the boundary.
void Boundaries::after_remap(const State& state, const FieldView<Node, Real2>& heat) {
  if (areas_change_) find_constraints(state, state.position);
  const auto constraints = constraints_.read();
  const auto saved = saved_velocity_.read();
  const auto mass = state.node_mass.read();
  const auto velocity = state.velocity.write();
  const auto work = state.account(work_);
  const auto impulses = state.is_copy ? ArrayView<Real3>() : impulses_.write();
  for_each(
      state.queue, "boundary::restore", nodes_.members(), KOKKOS_LAMBDA(Member<Node> member) {
        const auto [i, node] = member;
        const bool driven = constraints[i].driver >= 0;
        const Real3 allowed =
            driven ? saved[i] : along_walls(velocity[node], constraints[i].normals);
        const Real3 change = allowed - velocity[node];
        if (impulses.size() > 0) impulses[i] -= mass[node] * change;
        velocity[node] = allowed;
        heat[node].first += dot(change, change) / 2;
        if (driven && work.size() > 0) work[i] += mass[node] * dot(change, allowed);
      });
}

void Boundaries::find_wall_projections(const NumArray<Real3x3>& projections, bool as_drawn) {
  if (areas_change_ && !as_drawn) find_constraints(state_, state_.position);
  const auto drawn = drawn_.read();
  const auto constraints = constraints_.read();
  const auto found = projections.write();
  for_each(
      state_.queue, "boundary::projections", Range(nodes_.size()), KOKKOS_LAMBDA(Index i) {
        const auto& walls = drawn[i].walls;
        const boundary::Normals normals =
            as_drawn ? boundary::orthonormal({walls[0].normal, walls[1].normal, walls[2].normal})
                     : constraints[i].normals;
        found[i] = boundary::projection(normals);
      });
}

// A node that has been moved along the tangent of a curved wall is put back as near to it as it
// was.
void Boundaries::return_to_curved_walls(const State& state,
                                        const Field<Node, Real3>& target) const {
  if (facets_.size() == 0) return;
  const auto drawn = drawn_.read();
  const CurvedWalls curved = curved_walls();
  const auto position = state.position.read();
  const auto moved = target.write();
  for_each(
      state_.queue, "boundary::return", nodes_.members(), KOKKOS_LAMBDA(Member<Node> member) {
        const auto [i, node] = member;
        const NodeWalls& here = drawn[i];
        boundary::Normals flat{};
        for (int w = 0; w < here.count; ++w)
          flat[w] = here.walls[w].tree < 0 ? here.walls[w].normal : Real3{};
        for (int w = 0; w < here.count; ++w) {
          const Index tree = here.walls[w].tree;
          if (tree < 0 || moved[node] == position[node]) continue;
          const Point shift = curved.unit_cell.shift_into(vector_cast<double>(position[node]));
          const Point from = vector_cast<double>(position[node]) + shift;
          const Point to = vector_cast<double>(moved[node]) + shift;
          const WallFacet& facet = curved.facets[curved.nearest_facet(tree, to)];
          const double excess = facet.penetration(to) -
                                curved.facets[curved.nearest_facet(tree, from)].penetration(from);
          moved[node] -=
              along_walls(vector_cast<Real>(excess * facet.normal), boundary::orthonormal(flat));
        }
      });
}

void Boundaries::redraw_for_eulerian_mesh(const Problem& problem) {
  const BoundaryLayout layout(mesh_, problem);
  const DrawnWalls walls(mesh_, problem, layout, MeshMotion::eulerian);
  drawn_.copy_from(walls.at_nodes);
  for_each(state_.queue, "boundary::normals", nodes_.members(), conditions());
  walls_sweep_volume_ = walls.sweep_volume;
  if (!gaps_ && WallGaps::are_needed(problem, walls))
    gaps_.emplace(state_.queue, mesh_, problem, layout);
}

}  // namespace rankine
