#include "hydro/boundary/boundaries.hpp"

#include "accel/reduce.hpp"
#include "accel/system/host_loops.hpp"
#include "hydro/boundary/hydrostatic_kernel.hpp"
#include "hydro/boundary/remap_kernels.hpp"
#include "hydro/boundary/separating_kernel.hpp"
#include "hydro/boundary/sliding_kernels.hpp"

namespace rankine {
namespace {

ExactSum sum_owned(const Group<Node>& group, Index owned, const GroupView<Node>& copies,
                   const NumArray<double>& at_nodes) {
  const auto nodes = group.items();
  const auto values = at_nodes.read();
  return reduce<ExactSum>(
      at_nodes.queue(), "boundary::work", Range(nodes.size()),
      KOKKOS_LAMBDA(Index i, ExactSum & sum) {
        if (nodes[i].index < owned && !copies.contains(nodes[i])) sum.add(values[i]);
      });
}

std::vector<boundary::Term> kernel_terms(const BoundaryLayout& layout) {
  std::vector<boundary::Term> terms;
  terms.reserve(layout.terms.size());
  for (const BoundaryTerm& term : layout.terms)
    terms.push_back({term.condition, term.type, term.varies, term.wall});
  return terms;
}

bool has_pressure(const BoundaryLayout& layout) {
  return std::any_of(layout.terms.begin(), layout.terms.end(), [](const BoundaryTerm& term) {
    return term.type == BoundaryCondition::Type::pressure ||
           term.type == BoundaryCondition::Type::open;
  });
}

}  // namespace

Boundaries::Boundaries(const Mesh& mesh, const State& state, const BoundaryLayout& layout,
                       const DrawnWalls& walls, const Drives& drives)
    : dimension_(mesh.dimension),
      owned_nodes_(mesh.owned_node_count),
      drives_(drives),
      separates_(walls.separate),
      has_reactions_(separates_ || !walls.facets.empty()),
      areas_change_(mesh.comm.any(has_reactions_ || has_pressure(layout))),
      state_(state),
      faces_(state.queue, "boundary::faces", layout.faces),
      corner_loads_(state.queue, "boundary::corner_loads",
                    std::any_of(layout.faces.begin(), layout.faces.end(),
                                [](const BoundaryFace& face) { return face.has_corner_loads; })
                        ? faces_.size() * corner_count(dimension_ - 1)
                        : 0),
      terms_(state.queue, "boundary::terms", kernel_terms(layout)),
      areas_(state.queue, mesh.comm, "boundary::areas", layout.plan),
      heats_(state.queue, "boundary::heats", has_reactions_ ? terms_.size() : 0),
      trees_(state.queue, "boundary::trees", walls.trees),
      facets_(state.queue, "boundary::facets", walls.facets),
      unit_cell_(walls.unit_cell),
      varying_(mesh, state.queue, layout),
      values_(state.queue, "boundary::values", drives.condition_count() + varying_.node_values()),
      nodes_(state.queue, "boundary::nodes", mesh.nodes(), layout.nodes),
      node_drives_(state.queue, "boundary::drives", layout.drives),
      drawn_(state.queue, "boundary::drawn", walls.at_nodes),
      last_facets_(state.queue, "boundary::last_facets", facets_.size() > 0 ? nodes_.size() : 0),
      reactions_(state.queue, "boundary::reactions", has_reactions_ ? nodes_.size() : 0),
      constraints_(state.queue, "boundary::constraints", nodes_.size()),
      saved_velocity_(state.queue, "boundary::saved_velocity", 0),
      impulses_(state.queue, "boundary::impulses", 0),
      work_(state.queue, "boundary::work", nodes_.size()),
      next_work_(state.queue, "boundary::next_work", nodes_.size()) {
  last_facets_.fill({-1, -1, -1});
  if (has_reactions_ && mesh.periodic.any())
    term_positions_.emplace(state.queue, mesh.comm, "boundary::positions", layout.plan);
  if (!walls.facets.empty() && !(state.supported_gravity == Real3{})) {
    pushes_.emplace(state.queue, mesh.comm, "boundary::pushes", layout.plan);
    face_cells_.emplace(state.queue, "boundary::face_cells",
                        tabulate_on_host("boundary::face_cells", layout.faces.size(), [&](Index f) {
                          return mesh.corners[layout.faces[f].cell.index];
                        }));
  }
  find_constraints(state.position);
  state.queue.barrier();
}

void Boundaries::constrain_initial() {
  const Field<Node, Real3> rest(state_.queue, "boundary::rest", state_.nodes());
  apply({0, 0, state_.position, rest, state_.velocity});
  state_.queue.barrier();
}

void Boundaries::apply(const NodeStep& step) {
  if (drives_.any()) {
    const std::vector<Real4> uniform = drives_.values(step.time, step.dt);
    copy_bytes(state_.queue, values_.data(), uniform.data(), uniform.size() * sizeof(Real4));
    state_.queue.barrier();
    varying_.evaluate(drives_, step, corner_loads_, values_);
  }
  if (areas_change_) find_constraints(step.midstep_position);
  const boundary::StepView view{values_.read(),
                                node_drives_.read(),
                                state_.node_mass.read(),
                                step.midstep_position.read(),
                                step.old_velocity.read(),
                                step.new_velocity.write(),
                                step.dt,
                                impulses_.write(),
                                term_positions_ ? term_positions_->read() : AssemblyView{}};
  if (has_reactions_) find_reactions(view);
  constrain_nodes(view);
  if (has_reactions_) share_reaction_work(view);
}

void Boundaries::constrain_nodes(const boundary::StepView& step) {
  const Stage stage(state_.queue, "boundary::nodes",
                    constraints_.bytes() + (3.0 * sizeof(Real3) + sizeof(Node)) * nodes_.size());
  for_each(state_.queue, "boundary::nodes", Range(nodes_.size()),
           boundary::ConstrainNodes{nodes_.items(), step, constraints_.read(), work_.read(),
                                    next_work_.write()});
}

void Boundaries::find_reactions(const boundary::StepView& step) {
  const Stage stage(state_.queue, "boundary::curved", drawn_.bytes() + 2 * constraints_.bytes());
  if (term_positions_) {
    const int corners = corner_count(dimension_ - 1);
    for_each(state_.queue, "boundary::positions", Range(corners * faces_.size()),
             boundary::CopyCornerPositions{corners, faces_.read(), step.midstep_position,
                                           term_positions_->terms().write()});
    term_positions_->exchange();
  }
  if (pushes_ && face_cells_) {
    for_each(state_.queue, "boundary::pushes", Range(faces_.size()),
             boundary::FindHydrostaticPushes{state_.geometry, state_.supported_gravity,
                                             faces_.read(), face_cells_->read(),
                                             step.midstep_position, state_.mass.read(),
                                             state_.fall.read(), pushes_->terms().write()});
    pushes_->exchange();
  }
  for_each(
      state_.queue, "boundary::curved", Range(nodes_.size()),
      boundary::FollowCurvedWalls{nodes_.items(), step, drawn_.read(), curved_walls(),
                                  pushes_ ? pushes_->read() : AssemblyView{}, terms_.read(),
                                  last_facets_.write(), constraints_.write(), reactions_.write()});
  if (!separates_) return;
  for_each(state_.queue, "boundary::separating", Range(nodes_.size()),
           boundary::PushSolids{nodes_.items(), step, drawn_.read(), curved_walls(),
                                last_facets_.write(), constraints_.read(), reactions_.write()});
}

void Boundaries::share_reaction_work(const boundary::StepView& step) {
  const Stage stage(state_.queue, "boundary::share", areas_.bytes() + heats_.bytes());
  for_each(state_.queue, "boundary::share", Range(nodes_.size()),
           boundary::ShareReactionWork{nodes_.items(), step, areas_.read(), terms_.read(),
                                       reactions_.read(), heats_.write()});
}

void Boundaries::count_work() {
  std::swap(work_, next_work_);
  if (!has_reactions_) return;
  const Stage stage(state_.queue, "boundary::heat", faces_.bytes() + heats_.bytes());
  for_each(state_.queue, "boundary::heat", Range(faces_.size()),
           boundary::HeatWallCells{corner_count(dimension_ - 1), faces_.read(), heats_.read(),
                                   state_.mass.read(), state_.energy.write()});
}

void Boundaries::find_constraints(const Field<Node, Real3>& position) {
  const Queue& queue = position.queue();
  {
    const Stage stage(queue, "boundary::faces", faces_.bytes() + areas_.terms().bytes());
    for_each(
        queue, "boundary::faces", Range(faces_.size()),
        boundary::MeasureFaces{state_.geometry, faces_.read(), position.read(), state_.mass.read(),
                               state_.energy.read(), corner_loads_.read(), areas_.terms().write()});
  }
  areas_.exchange();
  const Stage stage(
      queue, "boundary::normals",
      areas_.terms().bytes() + terms_.bytes() + drawn_.bytes() + constraints_.bytes());
  for_each(queue, "boundary::normals", Range(nodes_.size()), conditions());
}

void Boundaries::record_impulses(const Mesh& mesh) {
  impulses_ = NumArray<Real3>(state_.queue, impulses_.label(), nodes_.size());
  // Gauges divide a node's impulse by area. Areas that are measured only once must be those of the
  // initial mesh, also after a restart.
  if (areas_change_) return;
  const Field<Node, Real3> initial(
      state_.queue, "boundary::initial_position",
      tabulate_on_host("boundary::initial_position", mesh.positions.size(),
                       [&](Index n) { return vector_cast<Real>(mesh.positions[n]); }));
  find_constraints(initial);
  state_.queue.barrier();
}

boundary::FindConstraints Boundaries::conditions() const {
  return {nodes_.items(), areas_.read(),  terms_.read(),
          drawn_.read(),  values_.read(), constraints_.write()};
}

void Boundaries::save_velocities(const Field<Node, Real3>& velocity) {
  if (saved_velocity_.size() != nodes_.size())
    saved_velocity_ = NumArray<Real3>(state_.queue, saved_velocity_.label(), nodes_.size());
  for_each(state_.queue, "boundary::save", Range(nodes_.size()),
           boundary::SaveVelocities{nodes_.items(), velocity.read(), saved_velocity_.write()});
}

void Boundaries::restore_after_remap(const NumArray<Real2>& heat) {
  if (areas_change_) find_constraints(state_.position);
  for_each(state_.queue, "boundary::restore", Range(nodes_.size()),
           boundary::RestoreVelocities{nodes_.items(), constraints_.read(), state_.node_mass.read(),
                                       saved_velocity_.read(), state_.velocity.write(),
                                       heat.write(), work_.write(), impulses_.write()});
}

void Boundaries::find_wall_projections(const NumArray<Real3x3>& projections) {
  if (areas_change_) find_constraints(state_.position);
  for_each(state_.queue, "boundary::projections", Range(nodes_.size()),
           boundary::FindProjections{constraints_.read(), projections.write()});
}

void Boundaries::return_to_curved_walls(const Field<Node, Real3>& target) const {
  if (facets_.size() == 0) return;
  for_each(state_.queue, "boundary::return", Range(nodes_.size()),
           boundary::ReturnToCurvedWalls{nodes_.items(), drawn_.read(), curved_walls(),
                                         state_.position.read(), target.write()});
}

void Boundaries::redraw_walls(const DrawnWalls& walls) {
  drawn_.copy_from(walls.at_nodes);
  for_each(state_.queue, "boundary::normals", Range(nodes_.size()), conditions());
}

ExactSum Boundaries::work() const {
  return drives_.any() || areas_change_
             ? sum_owned(nodes_, owned_nodes_, state_.periodic_copies.items(), work_)
             : ExactSum();
}

}  // namespace rankine
