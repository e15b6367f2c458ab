#include "hydro/boundaries.hpp"

#include "accel/reduce.hpp"
#include "comm/together.hpp"

namespace rankine {
namespace {

ExactSum sum_owned(const Group<Node>& group, Index owned, const NumArray<double>& at_nodes) {
  const auto nodes = group.items();
  const auto values = at_nodes.read();
  return reduce<ExactSum>(
      at_nodes.queue(), "boundary::work", Range(nodes.size()),
      KOKKOS_LAMBDA(Index i, ExactSum & sum) {
        if (nodes[i].index < owned) sum.add(values[i]);
      });
}

/// Every rank evaluates the same formula at the same time, so if one fails, all do.
template <class Function>
auto evaluate(const Function& function, double time) {
  try {
    return function(time);
  } catch (const Error& error) {
    throw SharedError(error);
  }
}

}  // namespace

Boundaries::Boundaries(const Mesh& mesh, const Problem& problem, const State& state,
                       const BoundaryLayout& layout)
    : dimension_(mesh.dimension),
      owned_nodes_(mesh.owned_node_count),
      conditions_(problem.boundaries),
      driven_(std::ranges::any_of(conditions_, &BoundaryCondition::drives)),
      areas_change_(layout.areas_change),
      thinnest_(layout.thinnest),
      least_density_(layout.least_density),
      node_mass_(state.node_mass),
      faces_(state.queue, "boundary::faces", layout.faces),
      terms_(state.queue, "boundary::terms", layout.terms),
      areas_(state.queue, mesh.comm, "boundary::areas", layout.plan),
      nodes_(state.queue, "boundary::nodes", mesh.nodes(), layout.nodes),
      constraints_(state.queue, "boundary::constraints", nodes_.size()),
      values_(state.queue, "boundary::values", static_cast<Index>(conditions_.size())),
      work_(state.queue, "boundary::work", nodes_.size()),
      next_work_(state.queue, "boundary::next_work", nodes_.size()) {
  // Flat walls keep their first normals for good, through a restart too.
  std::vector<Real3> start(mesh.positions.size());
  std::ranges::transform(mesh.positions, start.begin(), vector_cast<Real, double>);
  const Field<Node, Real3> position(state.queue, "boundary::first_position", start);
  find_constraints(position);
  state.queue.barrier();
}

void Boundaries::constrain_initial(const State& state) {
  const Field<Node, Real3> rest(state.queue, "boundary::rest", state.nodes());
  apply({0, 0, state.position, rest, state.velocity});
  state.queue.barrier();
}

void Boundaries::apply(const NodeStep& step) {
  if (driven_) load_values(step.time + step.dt / 2.0, step.time + step.dt);
  if (areas_change_) find_constraints(step.midstep_position);
  const Stage stage(work_.queue(), "boundary::nodes",
                    constraints_.bytes() + (3.0 * sizeof(Real3) + sizeof(Node)) * nodes_.size());
  for_each(work_.queue(), "boundary::nodes", Range(nodes_.size()),
           boundary::ConstrainNodes{nodes_.items(), constraints_.read(), values_.read(),
                                    node_mass_.read(), step.old_velocity.read(),
                                    step.new_velocity.write(), work_.read(), next_work_.write(),
                                    step.dt});
}

void Boundaries::find_constraints(const Field<Node, Real3>& position) {
  const Queue& queue = position.queue();
  {
    const Stage stage(queue, "boundary::faces", faces_.bytes() + areas_.terms().bytes());
    for_each(
        queue, "boundary::faces", Range(faces_.size()),
        boundary::MeasureFaces{dimension_, faces_.read(), position.read(), areas_.terms().write()});
  }
  areas_.exchange();
  const Stage stage(queue, "boundary::normals",
                    areas_.terms().bytes() + terms_.bytes() + constraints_.bytes());
  for_each(queue, "boundary::normals", Range(nodes_.size()),
           boundary::FindConstraints{nodes_.items(), areas_.read(), terms_.read(), values_.read(),
                                     constraints_.write()});
}

void Boundaries::load_values(double pressure_time, double velocity_time) {
  std::vector<Real4> values(conditions_.size());
  for (std::size_t c = 0; c < values.size(); ++c) {
    const BoundaryCondition& condition = conditions_[c];
    if (condition.pressure)
      values[c].scalar = static_cast<Real>(evaluate(condition.pressure, pressure_time));
    if (condition.velocity)
      values[c].vector = vector_cast<Real>(evaluate(condition.velocity, velocity_time));
  }
  values_.copy_from(values);
}

double Boundaries::limit_step(double time, double dt) const {
  // The change of speed that a condition makes by `later`. A pressure sets in at time zero.
  const auto kick = [&](const BoundaryCondition& condition, double later) {
    if (condition.velocity)
      return norm(evaluate(condition.velocity, later) - evaluate(condition.velocity, time));
    const double before = time > 0 ? evaluate(condition.pressure, time) : 0;
    return std::sqrt(std::abs(evaluate(condition.pressure, later) - before) / least_density_);
  };
  constexpr int samples = 7;
  for (const BoundaryCondition& condition : conditions_) {
    for (int sample = 1; condition.drives() && sample <= samples; ++sample) {
      if (kick(condition, time + dt * sample / samples) * dt <= 0.1 * thinnest_) continue;
      dt /= 2;
      sample = 0;
    }
  }
  return dt;
}

ExactSum Boundaries::work() const {
  return driven_ ? sum_owned(nodes_, owned_nodes_, work_) : ExactSum();
}

}  // namespace rankine
