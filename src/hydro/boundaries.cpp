#include "hydro/boundaries.hpp"

#include "accel/reduce.hpp"
#include "comm/together.hpp"

namespace rankine {
namespace {

using Type = BoundaryCondition::Type;

void measure_faces(int dimension, const NumArray<BoundaryFace>& boundary_faces,
                   const Field<Node, Real3>& position, Assembly& assembly) {
  const auto faces = boundary_faces.read();
  const auto x = position.read();
  const auto areas = assembly.terms().write();
  const int corners = corner_count(dimension - 1);
  {
    const Stage stage(position.queue(), "boundary::faces",
                      boundary_faces.bytes() + assembly.terms().bytes());
    for_each(
        position.queue(), "boundary::faces", Range(faces.size()), KOKKOS_LAMBDA(Index f) {
          const auto& nodes = faces[f].corners;
          const CornerVectors<Real, 4> points{x[nodes[0]], x[nodes[1]], x[nodes[2]], x[nodes[3]]};
          RANKINE_UNROLL
          for (int k = 0; k < 4; ++k) {
            if (k < corners) areas[f * corners + k] = {corner_area(dimension, points, k), 0};
          }
        });
  }
  assembly.exchange();
}

struct ConstrainNodes {
  GroupView<Node> nodes;
  AssemblyView areas;
  ArrayView<const BoundaryTerm> terms;
  ArrayView<const Real4> values;
  FieldView<Node, const Real> mass;
  FieldView<Node, const Real3> old_velocity;
  FieldView<Node, Real3> new_velocity;
  ArrayView<double> work;
  Real dt;

  RANKINE_FUNCTION void operator()(Index i) const {
    const Node node = nodes[i];
    Real3 push{};
    int walls = 0;
    int driver = -1;
    bool pushed = false;
    for (const Index place : areas.places[node]) {
      const BoundaryTerm term = terms[place];
      walls = greater(walls, term.wall + 1);
      if (term.type == Type::velocity) driver = greater(driver, term.condition);
      if (term.type != Type::pressure) continue;
      push = madd(-values[term.condition].scalar, areas.terms[place].vector, push);
      pushed = true;
    }

    const Real3 unconstrained = new_velocity[node];
    Real3 u = driver >= 0 ? values[driver].vector : madd(dt / mass[node], push, unconstrained);
    u = slide(node, walls, u);
    new_velocity[node] = u;
    if (pushed || driver >= 0) {
      work[i] += mass[node] / 2 * dot(u - unconstrained, u + old_velocity[node]);
    }
  }

  /// A wall does no work if the step's mean velocity lies in it. On a curved wall that is not the
  /// same as the new velocity lying in it.
  RANKINE_FUNCTION Real3 slide(Node node, int walls, Real3 u) const {
    constexpr Real dependent = 1e-3;  // The sine below which a wall adds no new direction.
    Real3 first{};
    Real3 second{};
    for (int wall = 0, directions = 0; wall < walls && directions < 3; ++wall) {
      Real3 normal{};
      for (const Index place : areas.places[node]) {
        if (terms[place].wall == wall) normal += areas.terms[place].vector;
      }
      normal = normalized(normal);
      normal = madd(-dot(normal, first), first, normal);
      normal = madd(-dot(normal, second), second, normal);
      if (!(norm(normal) > dependent)) continue;
      normal = normalized(normal);
      u = madd(-dot(u + old_velocity[node], normal), normal, u);
      second = first;
      first = normal;
      ++directions;
    }
    return u;
  }
};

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
      values_(state.queue, "boundary::values", static_cast<Index>(conditions_.size())),
      work_(state.queue, "boundary::work", nodes_.size()) {
  // Flat walls keep their first normals for good, through a restart too.
  std::vector<Real3> start(mesh.positions.size());
  std::ranges::transform(mesh.positions, start.begin(), vector_cast<Real, double>);
  const Field<Node, Real3> position(state.queue, "boundary::first_position", start);
  measure_faces(dimension_, faces_, position, areas_);
  state.queue.barrier();
}

void Boundaries::constrain_initial(const State& state) {
  const Field<Node, Real3> rest(state.queue, "boundary::rest", state.nodes());
  apply({0, 0, state.position, rest, state.velocity});
  work_.fill(0);
  state.queue.barrier();
}

void Boundaries::apply(const NodeStep& step) {
  if (driven_) load_values(step.time + step.dt / 2.0, step.time + step.dt);
  if (areas_change_) measure_faces(dimension_, faces_, step.midstep_position, areas_);
  const double node_bytes = 10 * sizeof(Real) + 3 * sizeof(Index);
  const Stage stage(work_.queue(), "boundary::nodes",
                    areas_.terms().bytes() + terms_.bytes() + node_bytes * nodes_.size());
  for_each(work_.queue(), "boundary::nodes", Range(nodes_.size()),
           ConstrainNodes{nodes_.items(), areas_.read(), terms_.read(), values_.read(),
                          node_mass_.read(), step.old_velocity.read(), step.new_velocity.write(),
                          work_.write(), step.dt});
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
