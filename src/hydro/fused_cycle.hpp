// The plain cycle in two passes over memory: one over the patches, one over the nodes.
#pragma once

#include "accel/reduce.hpp"
#include "hydro/cycle.hpp"
#include "hydro/flops.hpp"
#include "hydro/fused_kernels.hpp"
#include "mesh/patch_pass.hpp"

namespace rankine {

/// The most scratch that a team can need with the default patches.
template <bool Scarce>
inline constexpr std::size_t most_team_scratch = ThreadScratch<fused::FindForces<8>, Scarce>::bytes(
    most_slots_of(default_patch_cells), 8 * default_patch_cells, default_patch_cells);
// Kokkos keeps 8 of CUDA's 48 KiB back. On AMD it adds 1 KiB, and two waves on each SIMD are four
// teams in 64 KiB.
static_assert(most_team_scratch<false> <= 39 * 1024 && most_team_scratch<true> <= 14 * 1024);

template <std::size_t N>
class FusedCycle final : public Cycle {
 public:
  FusedCycle(const Mesh& mesh, State& state, Boundaries& boundaries)
      : state_(state),
        boundaries_(boundaries),
        patches_(state.queue, mesh),
        next_position_(state.queue, "fused::next_position", mesh.nodes()),
        last_velocity_(state.queue, "fused::last_velocity", mesh.nodes()),
        pressure_(state.queue, "fused::pressure", mesh.cells()),
        viscosity_(state.queue, "fused::viscosity", mesh.cells()),
        damping_(state.queue, "fused::damping", mesh.cells()) {}

  Real find_forces(Real dt) override {
    const fused::FindForces<N> kernel{pay_work(dt), state_.node_divergence.read(),
                                      state_.material.read(), state_.divergence.write(),
                                      state_.rules(dt)};
    work_owed_ = false;
    // The interior patches hide the exchange of the border's sums.
    pass_over(patches_.border(), kernel);
    patches_.sums().start();
    pass_over(patches_.interior(), kernel);
    patches_.sums().finish();

    const NumArray<Real>& rates = patches_.maxima();
    const Stage stage(state_.queue, "fused::time_step", rates.bytes());
    const auto largest = reduce<Max<Real>>(state_.queue, "fused::time_step", Range(rates.size()),
                                           fused::LargestRate{rates.read()});
    return greater(largest.value(), Real(0));
  }

  void update(double time, Real dt) override {
    {
      const Stage stage(
          state_.queue, "fused::nodes",
          patches_.sums().bytes() + 2 * state_.velocity.bytes() + 2 * state_.node_mass.bytes(),
          flops::fused_node * state_.nodes().size());
      for_each(state_.queue, "fused::nodes", state_.nodes(),
               fused::UpdateNodes{patches_.sums().read(), state_.node_mass.read(),
                                  state_.velocity.read(), last_velocity_.write(),
                                  state_.node_divergence.write(), dt});
    }
    std::swap(state_.position, next_position_);
    std::swap(state_.velocity, last_velocity_);
    boundaries_.apply({time, dt, state_.position, last_velocity_, state_.velocity});
    last_dt_ = dt;
    work_owed_ = true;
  }

  void settle() override {
    if (last_dt_ == 0) return;
    const Stage stage(state_.queue, "fused::settle",
                      patches_.bytes() + 4 * state_.position.bytes() + 6 * state_.mass.bytes());
    patch_pass("fused::settle", patches_, patches_.all(), pay_work(0));
    std::swap(state_.position, next_position_);
    last_dt_ = 0;
    work_owed_ = false;
  }

 private:
  fused::PayWork<N> pay_work(Real next_dt) const {
    return {state_.position.read(),
            last_velocity_.read(),
            state_.velocity.read(),
            state_.mass.read(),
            state_.energy.write(),
            pressure_.write(),
            viscosity_.write(),
            damping_.write(),
            next_position_.write(),
            {last_dt_ / 2, next_dt / 2},
            work_owed_};
  }

  void pass_over(Range which, const fused::FindForces<N>& kernel) {
    if (which.size() == 0) return;
    const double bytes = patches_.bytes() + 4 * state_.position.bytes() + state_.node_mass.bytes() +
                         11 * state_.mass.bytes() + state_.material.bytes() +
                         patches_.sums().terms().bytes();
    const double share = static_cast<double>(which.size()) / patches_.all().size();
    const Stage stage(state_.queue, "fused::cells", share * bytes,
                      share * flops::fused_cell<N> * state_.cells().size());
    patch_pass("fused::cells", patches_, which, kernel);
  }

  State& state_;
  Boundaries& boundaries_;
  Patches patches_;
  Field<Node, Real3> next_position_;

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
