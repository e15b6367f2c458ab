#include "hydro/boundary/boundaries.hpp"

#include "accel/exact_sum.hpp"
#include "accel/reduce.hpp"
#include "accel/system/host_loops.hpp"
#include "hydro/boundary/hydrostatic_kernel.hpp"
#include "hydro/boundary/separating_kernel.hpp"
#include "hydro/boundary/sliding_kernels.hpp"

namespace rankine {
namespace {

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

Boundaries::Boundaries(const Mesh& mesh, const Problem& problem, const State& state,
                       const BoundaryLayout& layout, const DrawnWalls& walls, const Drives& drives,
                       Contact& contact)
    : mesh_(mesh),
      contact_(contact),
      separates_(walls.separate),
      has_reactions_(separates_ || !walls.facets.empty()),
      areas_change_(mesh.comm.any(has_reactions_ || has_pressure(layout))),
      walls_sweep_volume_(walls.sweep_volume),
      state_(state),
      faces_(state.queue, "boundary::faces", layout.faces),
      corner_loads_(state.queue, "boundary::corner_loads",
                    std::any_of(layout.faces.begin(), layout.faces.end(),
                                [](const BoundaryFace& face) { return face.has_corner_loads; })
                        ? faces_.size() * corner_count(mesh_.dimension - 1)
                        : 0),
      terms_(state.queue, "boundary::terms", kernel_terms(layout)),
      areas_(state.queue, mesh.comm, "boundary::areas", layout.plan),
      heats_(state.queue, "boundary::heats", has_reactions_ ? terms_.size() : 0),
      trees_(state.queue, "boundary::trees", walls.trees),
      facets_(state.queue, "boundary::facets", walls.facets),
      unit_cell_(walls.unit_cell),
      varying_(mesh, state.queue, layout, drives),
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
  if (WallGaps::are_needed(problem, walls)) gaps_.emplace(state.queue, mesh, problem, layout);
  find_constraints(state, state.position);
  state.queue.barrier();
}

void Boundaries::constrain_initial() {
  const Field<Node, Real3> rest(state_.queue, "boundary::rest", state_.nodes());
  varying_.locate(state_.positions(), 0);
  apply({0, 0, state_.position, rest, state_.velocity});
  state_.queue.barrier();
}

void Boundaries::apply(const NodeStep& step) {
  varying_.evaluate(step.time, step.dt, corner_loads_);
  if (areas_change_) find_constraints(state_, step.midstep_position);
  const boundary::StepView view{varying_.values().read(),
                                node_drives_.read(),
                                state_.node_mass.read(),
                                step.midstep_position.read(),
                                step.old_velocity.read(),
                                step.new_velocity.write(),
                                step.dt,
                                contact_.pace_of(step.dt),
                                impulses_.write(),
                                term_positions_ ? term_positions_->read() : AssemblyView{}};
  if (has_reactions_) follow_curved_walls(view);
  contact_.push(view, constraints_.read(), drawn_.read());
  if (separates_) push_solids(view);
  constrain_nodes(view);
  if (has_reactions_) share_reaction_work(view);
  if (records_impulses_) contact_.load_walls(view, nodes_);
  contact_.find_heat(view);
}

void Boundaries::constrain_nodes(const boundary::StepView& step) {
  if (nodes_.size() == 0) return;
  for_each(Stage(state_.queue, "boundary::nodes",
                 constraints_.bytes() + (3.0 * sizeof(Real3) + sizeof(Node)) * nodes_.size()),
           nodes_.members(),
           boundary::ConstrainNodes{step, constraints_.read(), work_.read(), next_work_.write()});
}

void Boundaries::follow_curved_walls(const boundary::StepView& step) {
  const Stage stage(state_.queue, "boundary::curved", drawn_.bytes() + 2 * constraints_.bytes());
  if (term_positions_) {
    const int corners = corner_count(mesh_.dimension - 1);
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
  for_each(state_.queue, "boundary::curved", nodes_.members(),
           boundary::FollowCurvedWalls{
               step, drawn_.read(), curved_walls(), pushes_ ? pushes_->read() : AssemblyView{},
               terms_.read(), last_facets_.write(), constraints_.write(), reactions_.write()});
}

void Boundaries::push_solids(const boundary::StepView& step) {
  for_each(Stage(state_.queue, "boundary::separating", drawn_.bytes() + constraints_.bytes()),
           nodes_.members(),
           boundary::PushSolids{step, drawn_.read(), curved_walls(), last_facets_.write(),
                                constraints_.read(), reactions_.write()});
}

void Boundaries::share_reaction_work(const boundary::StepView& step) {
  for_each(Stage(state_.queue, "boundary::share", areas_.bytes() + heats_.bytes()),
           nodes_.members(),
           boundary::ShareReactionWork{step, areas_.read(), terms_.read(), reactions_.read(),
                                       heats_.write()});
}

void Boundaries::count_work() {
  std::swap(work_, next_work_);
  contact_.add_heat();
  if (!has_reactions_) return;
  for_each(
      Stage(state_.queue, "boundary::heat", faces_.bytes() + heats_.bytes()), Range(faces_.size()),
      boundary::HeatCells<BoundaryFace>{faces_.read(), corner_count(mesh_.dimension - 1),
                                        heats_.read(), state_.mass.read(), state_.energy.write()});
}

void Boundaries::find_constraints(const State& state, const Field<Node, Real3>& position) {
  const Queue& queue = position.queue();
  for_each(
      Stage(queue, "boundary::faces", faces_.bytes() + areas_.terms().bytes()),
      Range(faces_.size()),
      boundary::MeasureFaces{state_.geometry, faces_.read(), position.read(), state.mass.read(),
                             state.energy.read(), corner_loads_.read(), areas_.terms().write()});
  areas_.exchange();
  for_each(Stage(queue, "boundary::normals",
                 areas_.terms().bytes() + terms_.bytes() + drawn_.bytes() + constraints_.bytes()),
           nodes_.members(), conditions());
}

void Boundaries::record_impulses() {
  records_impulses_ = true;
  impulses_ = NumArray<Real3>(state_.queue, impulses_.label(), nodes_.size());
  // Gauges divide a node's impulse by area. Areas that are measured only once must be those of the
  // initial mesh, also after a restart.
  if (areas_change_) return;
  const Field<Node, Real3> initial(
      state_.queue, "boundary::initial_position",
      tabulate_on_host("boundary::initial_position", mesh_.positions.size(),
                       [&](Index n) { return vector_cast<Real>(mesh_.positions[n]); }));
  find_constraints(state_, initial);
  state_.queue.barrier();
}

boundary::FindConstraints Boundaries::conditions() const {
  return {nodes_.items(),           areas_.read(),       terms_.read(), drawn_.read(),
          varying_.values().read(), constraints_.write()};
}

void Boundaries::before_step(Real dt) const {
  varying_.locate(state_.positions(), dt);
  if (gaps_) gaps_->trade(state_, state_.positions(), state_.positions().after(dt / 2), 2 / dt);
}

void Boundaries::after_step(Real dt) const {
  if (gaps_) gaps_->trade(state_, state_.positions().after(-dt / 2), state_.positions());
}

double Boundaries::work() const {
  const Index owned = mesh_.owned_node_count;
  const auto copies = state_.periodic_copies.items();
  const auto work = work_.read();
  const auto at_nodes = reduce<ExactSum>(
      state_.queue, "boundary::work", nodes_.members(),
      KOKKOS_LAMBDA(Member<Node> member, ExactSum & sum) {
        if (member.item.index < owned && !copies.contains(member.item)) sum.add(work[member.place]);
      });
  return mesh_.comm.all_reduce(at_nodes).value() +
         (gaps_ ? sum_over_ranks(mesh_.comm, gaps_->energy_given()) : 0);
}

}  // namespace rankine
