#include "accel/profile.hpp"
#include "accel/simd/elementary.hpp"
#include "hydro/packages/sources.hpp"

namespace rankine {

/// Heats the cells for a time `dt`, at the rate for their present positions.
struct HeatVortex {
  int corners;
  FieldView<Cell, const Corners> nodes;
  FieldView<Node, const Real3> position;
  FieldView<Cell, const Real> mass;
  FieldView<Cell, Real> energy;
  FieldView<Cell, double> work;
  Real dt;

  RANKINE_FUNCTION void operator()(Cell c) const {
    using portable::cos_pi;
    Real3 sum{};
    for (int k = 0; k < corners; ++k) sum += position[nodes[c][k]];
    const auto [x, y, z] = sum / static_cast<Real>(corners);
    const Real rate =
        3 * std::numbers::pi_v<Real> / 8 * (cos_pi(3 * x) * cos_pi(y) - cos_pi(x) * cos_pi(3 * y));
    const Real before = energy[c];
    energy[c] = madd(dt, rate, before);
    work[c] += mass[c] * (energy[c] - before);
  }
};

namespace {

/// Applying half of the source before the step and half after it keeps the scheme second order.
class TaylorGreenSource final : public Package {
 public:
  explicit TaylorGreenSource(Core& core)
      : core_(core),
        cell_nodes_(core.state.queue, "source::cell_nodes", core.mesh.corners),
        work_(core.state.queue, "source::work", core.mesh.cells()) {}

  void before_step(Real dt) override { heat(dt / 2); }
  void after_step(const TimeStep& step, bool /*last*/) override { heat(step.dt() / 2); }
  void report(Progress& progress) override {
    progress.source_work += sum_over_ranks(core_.mesh.comm, work_);
  }

 private:
  void heat(Real dt) const {
    core_.cycle->flush();
    const State& state = core_.state;
    const Stage stage(
        state.queue, "source::heat",
        cell_nodes_.bytes() + state.position.bytes() + 3 * state.mass.bytes() + 2 * work_.bytes());
    for_each(
        state.queue, "source::heat", state.cells(),
        HeatVortex{corner_count(core_.mesh.dimension), cell_nodes_.read(), state.position.read(),
                   state.mass.read(), state.energy.write(), work_.write(), dt});
  }

  Core& core_;
  Field<Cell, Corners> cell_nodes_;
  Field<Cell, double> work_;
};

}  // namespace

std::unique_ptr<Package> make_taylor_green_source(Core& core) {
  return std::make_unique<TaylorGreenSource>(core);
}

}  // namespace rankine
