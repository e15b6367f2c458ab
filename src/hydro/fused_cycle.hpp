// The steps of plain_cycle.cpp, fused into two passes over memory: one over the patches and one
// over the nodes. docs/fused_cycle.md explains it.
#pragma once

#include "accel/reduce_by_atomics.hpp"
#include "hydro/lagrange/cycle.hpp"
#include "hydro/lagrange/fused_kernels.hpp"
#include "hydro/lagrange/node_update.hpp"
#include "mesh/patch_pass.hpp"

namespace rankine {

namespace fused {

/// The most scratch memory that a GPU team can need with the default patches.
template <class ForceCache, bool Scarce>
inline constexpr std::size_t most_team_scratch =
    ThreadScratch<FindForces<ForceCache>, Scarce>::bytes(
        most_slots_of(default_patch_cells),
        (ForceCache::corners * default_patch_cells * ScratchChunk<Scarce>::per_term),
        default_patch_cells);

}  // namespace fused

template <class ForceCache>
class FusedCycle final : public Cycle {
  // Kokkos reserves 1 KiB of scratch for each team. On CUDA a team may have 48 KiB. On AMD four
  // teams must share 64 KiB, in order to keep two waves on each SIMD.
  static_assert(fused::most_team_scratch<ForceCache, false> <= 47 * 1024 - 32 &&
                fused::most_team_scratch<ForceCache, true> <= 14 * 1024);

  // Recomputed forces have a lighter kernel for a step that follows a flush. A model that is not
  // light has no other, and flushes after every step.
  using Model = typename ForceCache::Model;
  using Flushed =
      std::conditional_t<ForceCache::is_recomputed, fused::AfterFlush<Model>, ForceCache>;
  using Usual = std::conditional_t<Model::is_light, ForceCache, Flushed>;

 public:
  /// Finishes the last step, moves the nodes to the middle of this one, and finds the forces there.
  void begin(Real dt) override {
    if (cache_.size() < state_.cells().size())
      size_work_arrays(state_.nodes().size(), state_.cells().size());
    if (energy_pending_) boundaries_.count_work();
    if (energy_pending_) find_forces<Usual>(dt);
    if (!energy_pending_) find_forces<Flushed>(dt);
    energy_pending_ = false;
    rate_queue_.follow(state_.queue);
    patches_.sums().finish();
  }

  void advance(TimeStep& step) override {
    const Real dt = step.dt();

    // The cell pass has read the last step's velocities, so the new ones can overwrite them.
    const Field<Node, Real3>& new_velocity = other_velocity_;
    update_nodes("fused::nodes", state_, patches_.sums(), dt, new_velocity);
    boundaries_.apply({step.start(), dt, next_position_, state_.velocity, new_velocity});

    // The host must wait for the rate, so it asks only now that a GPU has the nodes to work on.
    step.limit_next_step(largest_rate());
    if (step.has_broken_down()) return;

    // The energy update and the second half of the drift are left to the next pass over the cells.
    std::swap(state_.position, next_position_);
    std::swap(state_.velocity, other_velocity_);
    state_.lag = dt / 2;
    energy_pending_ = true;
    if (!Usual::has_last_step) flush();
  }

  void flush() override {
    if (state_.lag == 0) return;
    if (energy_pending_) boundaries_.count_work();
    const Stage stage(state_.queue, "fused::flush", energy_update_bytes<ForceCache>(),
                      energy_update_flops() * state_.cells().size());
    patch_pass<std::min(size, KernelSize::large)>("fused::flush", patches_, patches_.all(),
                                                  finish_energy_update<ForceCache>(0));
    std::swap(state_.position, next_position_);
    state_.lag = 0;
    energy_pending_ = false;
  }

  void release_work_arrays() override { size_work_arrays(0, 0); }

  Real initial_step_rate() override {
    begin(0);
    return largest_rate();
  }

  FusedCycle(Topology& topology, State& state, Boundaries& boundaries)
      : state_(state),
        boundaries_(boundaries),
        patches_(topology.patches()),
        rate_queue_(state.queue.runner()),
        next_position_(state.queue, "fused::next_position", state.nodes()),
        other_velocity_(state.queue, "fused::other_velocity", state.nodes()),
        cache_(state.queue, "fused::force_cache", state.cells().size()),
        isotropies_(state.queue, "fused::isotropies",
                    ForceCache::is_recomputed ? cache_.size() : 0) {}

 private:
  static constexpr KernelSize size =
      Model::corners == 4 ? (Model::is_light ? KernelSize::small : KernelSize::large)
                          : (Model::can_recompute ? KernelSize::large : KernelSize::huge);

  void size_work_arrays(Index nodes, Index cells) {
    next_position_ = {state_.queue, next_position_.label(), nodes};
    other_velocity_ = {state_.queue, other_velocity_.label(), nodes};
    cache_ = {state_.queue, cache_.label(), cells};
  }

  template <class Cache>
  void find_forces(Real dt) {
    const fused::FindForces<Cache> kernel(finish_energy_update<Cache>(dt), state_);
    // The border's sums travel to the other ranks while the interior patches are computed.
    const bool overlap = state_.queue.runner().tuning().overlap;
    pass_over(overlap ? patches_.border() : patches_.all(), kernel);
    patches_.sums().start();
    if (overlap) pass_over(patches_.interior(), kernel);
  }

  template <class Cache>
  void pass_over(Range which, const fused::FindForces<Cache>& kernel) {
    if (which.size() == 0) return;
    const double bytes = energy_update_bytes<Cache>() + kernel.bytes(state_) + cache_.bytes() +
                         patches_.sums().terms().bytes();
    const double flops = Model::cell_flops + weight_flops<Model>(state_) + energy_update_flops();
    const double share = static_cast<double>(which.size()) / patches_.all().size();
    const Stage stage(state_.queue, "fused::cells", share * bytes,
                      share * flops * state_.cells().size());
    patch_pass<size>("fused::cells", patches_, which, kernel);
  }

  Real largest_rate() {
    const NumArray<Real>& rates = patches_.maxima();
    const Stage stage(state_.queue, "fused::time_step", rates.bytes());
    return largest_of(rate_queue_, "fused::time_step", rates.read());
  }

  template <class Cache>
  fused::FinishEnergyUpdate<Cache> finish_energy_update(Real next_dt) const {
    // After a flush the last velocities are not needed, and the present ones are read anyway.
    const Field<Node, Real3>& last_velocity = energy_pending_ ? other_velocity_ : state_.velocity;
    return {Cache{ForceCache{last_velocity.read(), reinterpret_cast<Real*>(cache_.data()),
                             isotropies_.data()}},
            state_.position.read(),
            state_.velocity.read(),
            state_.mass.read(),
            state_.energy.write(),
            next_position_.write(),
            {state_.lag, next_dt / 2},
            energy_pending_,
            {state_, next_dt}};
  }

  template <class Cache>
  double energy_update_bytes() const {
    // A pass reads x and u, and writes x. A cache with inputs also reads the last velocities.
    const double node_vectors = Cache::node_inputs > 0 ? 4 : 3;
    const bool reads_cache = energy_pending_ || (Cache::has_last_step && Cache::dimension == 3);
    return patches_.bytes() + node_vectors * state_.position.bytes() + 3 * state_.mass.bytes() +
           (reads_cache ? cache_.bytes() : 0);
  }

  double energy_update_flops() const {
    if (!energy_pending_) return 0;
    return ForceCache::flush_flops + (ForceCache::is_recomputed ? weight_flops<Model>(state_) : 0);
  }

  State& state_;
  Boundaries& boundaries_;
  Patches& patches_;
  Queue rate_queue_;  ///< On a GPU, the rates are reduced here while the main queue updates the
                      ///< nodes.
  Field<Node, Real3>
      next_position_;  ///< Where a pass writes positions, while it reads the state's.
  /// The cell pass reads the last step's velocities here. The node pass then writes the new ones.
  Field<Node, Real3> other_velocity_;

  // The patch pass chooses the order of the numbers in these two arrays.
  NumArray<std::array<Real, ForceCache::cached_numbers>> cache_;
  NumArray<Real> isotropies_;

  bool energy_pending_ = false;
};

template <class Model, bool Storing>
std::unique_ptr<Cycle> make_fused_cycle(Topology& topology, State& state, Boundaries& boundaries) {
  using ForceCache = std::conditional_t<Storing, fused::Stored<Model>, fused::Recomputed<Model>>;
  return std::make_unique<FusedCycle<ForceCache>>(topology, state, boundaries);
}

}  // namespace rankine
