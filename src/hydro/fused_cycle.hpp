// The plain cycle in two passes over memory: one over the patches, one over the nodes.
#pragma once

#include "accel/reduce.hpp"
#include "hydro/cycle.hpp"
#include "hydro/flops.hpp"
#include "hydro/fused_kernels.hpp"
#include "mesh/patch_pass.hpp"

namespace rankine {

template <std::size_t N>
class FusedCycle final : public Cycle {
 public:
  FusedCycle(const Mesh& mesh, State& state, Boundaries& boundaries)
      : state_(state),
        boundaries_(boundaries),
        patches_(state.queue, mesh),
        forces_(state.queue, mesh.comm, "fused::forces",
                AssemblyPlan(mesh, mesh.patches.slot_nodes)),
        rates_(state.queue, "fused::rates", mesh.patches.size()),
        last_velocity_(state.queue, "fused::last_velocity", mesh.nodes()),
        pressure_(state.queue, "fused::pressure", mesh.cells()),
        viscosity_(state.queue, "fused::viscosity", mesh.cells()),
        damping_(state.queue, "fused::damping", mesh.cells()) {}

  Real find_forces(Real dt) override {
    const fused::FindForces<N> kernel{pay_work(),
                                      work_owed_,
                                      state_.node_divergence.read(),
                                      state_.material.read(),
                                      state_.divergence.write(),
                                      {last_dt_ / 2, dt / 2},
                                      state_.rules(dt)};
    work_owed_ = false;
    // The interior patches hide the exchange of the border's sums.
    pass_over(patches_.border(), kernel);
    forces_.start();
    pass_over(patches_.interior(), kernel);
    forces_.finish();

    const Stage stage(state_.queue, "fused::time_step", rates_.bytes());
    const auto largest = reduce<Max<Real>>(state_.queue, "fused::time_step", Range(rates_.size()),
                                           fused::LargestRate{rates_.read()});
    return greater(largest.value(), Real(0));
  }

  void update(double time, Real dt) override {
    {
      const Stage stage(
          state_.queue, "fused::nodes",
          forces_.bytes() + 4 * state_.position.bytes() + 2 * state_.node_mass.bytes(),
          flops::fused_node * state_.nodes().size());
      for_each(state_.queue, "fused::nodes", state_.nodes(),
               fused::UpdateNodes{forces_.read(),
                                  state_.node_mass.read(),
                                  state_.velocity.read(),
                                  state_.position.write(),
                                  last_velocity_.write(),
                                  state_.node_divergence.write(),
                                  {last_dt_ / 2, dt / 2},
                                  dt});
    }
    std::swap(state_.velocity, last_velocity_);
    boundaries_.apply({time, dt, state_.position, last_velocity_, state_.velocity});
    last_dt_ = dt;
    work_owed_ = true;
  }

  void settle() override {
    if (last_dt_ == 0) return;
    const Stage stage(state_.queue, "fused::settle",
                      patches_.bytes() + 6 * state_.position.bytes() + 6 * state_.mass.bytes());
    if (work_owed_) patch_pass("fused::pay_work", patches_, Range(rates_.size()), pay_work());
    for_each(state_.queue, "fused::finish_drift", state_.nodes(),
             fused::FinishDrift{state_.velocity.read(), state_.position.write(), last_dt_ / 2});
    last_dt_ = 0;
    work_owed_ = false;
  }

 private:
  fused::PayWork<N> pay_work() const {
    return {state_.position.read(), last_velocity_.read(), state_.velocity.read(),
            state_.mass.read(),     state_.energy.write(), pressure_.write(),
            viscosity_.write(),     damping_.write(),      last_dt_};
  }

  void pass_over(Range which, const fused::FindForces<N>& kernel) const {
    if (which.size() == 0) return;
    const double bytes = patches_.bytes() + 3 * state_.position.bytes() + state_.node_mass.bytes() +
                         11 * state_.mass.bytes() + state_.material.bytes() +
                         forces_.terms().bytes();
    const double share = static_cast<double>(which.size()) / rates_.size();
    const Stage stage(state_.queue, "fused::cells", share * bytes,
                      share * flops::fused_cell<N> * state_.cells().size());
    patch_pass("fused::cells", patches_, which, kernel, forces_.terms().data(), rates_.data());
  }

  State& state_;
  Boundaries& boundaries_;
  Patches patches_;
  Assembly forces_;       ///< One term for each slot of each patch.
  NumArray<Real> rates_;  ///< The largest in each patch.

  // What is needed of the last step to compute its forces again.
  Field<Node, Real3> last_velocity_;
  Field<Cell, Real> pressure_;
  Field<Cell, Real> viscosity_;
  Field<Cell, Real> damping_;
  Real last_dt_ = 0;  ///< Zero once the nodes have reached the end of that step.
  bool work_owed_ = false;
};

template <std::size_t N>
std::unique_ptr<Cycle> make_fused_cycle(const Mesh& mesh, State& state, Boundaries& boundaries) {
  return std::make_unique<FusedCycle<N>>(mesh, state, boundaries);
}

}  // namespace rankine
