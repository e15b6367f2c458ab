#include "accel/profile.hpp"
#include "hydro/packages/sources.hpp"

namespace rankine {

struct AddGravityWork {
  GroupView<Node> periodic_copies;
  FieldView<Node, const Real> mass;
  FieldView<Node, const Real3> velocity;
  Point impulse;  ///< Per unit mass.
  FieldView<Node, double> work;

  RANKINE_FUNCTION void operator()(Node node) const {
    if (!periodic_copies.contains(node))
      work[node] += mass[node] * dot(impulse, vector_cast<double>(velocity[node]));
  }
};

namespace {

/// The work of a step is dt M g·ū, and each end of the step gives half of it. A potential energy,
/// found from the positions, would lose a slight motion to round-off.
class GravityWork final : public Package {
 public:
  explicit GravityWork(Core& core)
      : core_(core), work_(core.state.queue, "gravity::work", core.mesh.owned_nodes()) {}

  void before_step(Real dt) override { add_half(dt); }
  void after_step(const TimeStep& step, bool /*last*/) override { add_half(step.dt()); }
  void report(Progress& progress) override {
    progress.source_work += sum_over_ranks(core_.mesh.comm, work_);
  }

 private:
  void add_half(Real dt) const {
    const State& state = core_.state;
    const Stage stage(state.queue, "gravity::work", state.velocity.bytes() + 3 * work_.bytes());
    for_each(
        state.queue, "gravity::work", core_.mesh.owned_nodes(),
        AddGravityWork{state.periodic_copies.items(), state.node_mass.read(), state.velocity.read(),
                       0.5 * dt * vector_cast<double>(state.gravity), work_.write()});
  }

  Core& core_;
  Field<Node, double> work_;
};

}  // namespace

std::unique_ptr<Package> make_gravity_work(Core& core) {
  return std::make_unique<GravityWork>(core);
}

}  // namespace rankine
