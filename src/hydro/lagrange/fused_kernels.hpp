// The fused cycle's two kernels over patches. Each is a PatchKernel, which mesh/patch/kernel.hpp
// defines. Between cycles the nodes are at the middle of the last step, and that step's energy
// update is pending. docs/fused_cycle.md has a timeline.
#pragma once

#include "hydro/lagrange/force_cache.hpp"
#include "hydro/models/fluid.hpp"

namespace rankine::fused {

/// Moves a node from the middle of the last step to its end, and on to the middle of this step. It
/// rounds twice, so that the bits are the same if the state is flushed in between.
struct Drift {
  Real last_half;
  Real next_half;
  RANKINE_FUNCTION Real3 operator()(const Real3& x, const Real3& u) const {
    return madd(next_half, u, madd(last_half, u, x));
  }
};

/// Moves the nodes, and updates the cells' internal energy by the work of the last step. ForceCache
/// is one of force_cache.hpp. Alone, this kernel flushes the state.
template <class ForceCache>
struct FinishEnergyUpdate {
  static constexpr int corners = ForceCache::corners;
  static constexpr int dimension = ForceCache::dimension;
  /// The cache's inputs come first, and the node's velocity follows them.
  static constexpr int node_inputs = ForceCache::node_inputs + dimension;
  static constexpr bool sums_at_nodes = false;

  ForceCache cache;
  FieldView<Node, const Real3> position, velocity;
  FieldView<Cell, const Real> mass;
  FieldView<Cell, Real> energy;
  FieldView<Node, Real3> new_position;
  Drift drift;
  bool pending;  ///< This is false in the first cycle, and after a flush.
  typename ForceCache::Model model;

  /// The inputs are followed by any `others`, and then by the node's new position.
  template <class... Others>
  RANKINE_FUNCTION auto read_node(Node node, const Others&... others) const {
    const Real3& x = position[node];
    const Real3& u = velocity[node];
    return joined(cache.read_node(node, x), components<corners>(u), others...,
                  components<corners>(drift(x, u)));
  }
  void prefetch_node(Node node) const {
    cache.prefetch_node(node);
    for (const auto* field : {&position, &velocity}) prefetch((*field)[node]);
  }
  template <std::size_t Count>
  RANKINE_FUNCTION void update_node(Node node, const std::array<Real, Count>& values) const {
    new_position[node] = vector_from<Real, corners>(values, int{Count} - dimension);
  }

  template <class T, class Cached>
  struct PendingUpdate {
    T mass;
    T energy;  ///< Its value before the last step.
    Cached cached;
  };

  template <class Cells>
  RANKINE_FUNCTION auto read_cells(const Cells& cells) const {
    using Cached = decltype(cache.read_cells(cells));
    return PendingUpdate<typename Cells::Number, Cached>{
        cells.load(mass), cells.load(energy), skips_forces() ? Cached{} : cache.read_cells(cells)};
  }

  /// A remapped run flushes every step or two. Only a 2D kernel has the registers for this branch,
  /// and recomputed forces have AfterFlush in its place.
  RANKINE_FUNCTION bool skips_forces() const {
    return dimension == 2 && !ForceCache::is_recomputed && !pending;
  }

  template <class Cells, class T, class Cached>
  RANKINE_FUNCTION LastForces<T, corners> last_forces(
      const Cells& cells, const PendingUpdate<T, Cached>& update) const {
    if constexpr (ForceCache::has_last_step) {
      if (!skips_forces()) return cache.last_forces(cells, update.cached, model, update.mass);
    }
    return {};
  }

  /// The forces work on the mean of the velocities before and after the step. `u` is the latter.
  template <class T, std::size_t N>
  RANKINE_FUNCTION T updated_energy(const LastForces<T, N>& last, const Modes<T, N>& u,
                                    const T& before, const T& per_mass) const {
    T both_powers = last.power_at_start + power(last.forces, u);
    if constexpr (ForceCache::Model::is_axisymmetric)
      both_powers = madd(last.forces[0].x, u[0].x, both_powers);
    // If this line were inside a branch, clang would move the forces there and run out of
    // registers.
    const T after = madd(T(-drift.last_half) * per_mass, both_powers, before);
    return ForceCache::has_last_step && pending ? after : before;
  }

  template <class Cells, class T, class Cached>
  RANKINE_FUNCTION T operator()(const Cells& cells, const PendingUpdate<T, Cached>& update) const {
    const auto last = last_forces(cells, update);
    const auto u =
        to_modes(vectors<T>(cells.template corner_inputs<dimension>(ForceCache::node_inputs)));
    cells.store(energy, updated_energy(last, u, update.energy, T(1) / update.mass));
    return T(0);
  }
};

/// Does all that FinishEnergyUpdate does, and then finds this step's forces. Its result is the
/// cell's step rate.
template <class ForceCache>
struct FindForces {
  static constexpr int corners = ForceCache::corners;
  static constexpr int dimension = ForceCache::dimension;
  /// A node's inputs are the cache's, its velocity, its divergence and its new position.
  static constexpr int velocity_input = ForceCache::node_inputs;
  static constexpr int position_input = velocity_input + dimension + 1;
  static constexpr int node_inputs = position_input + dimension;
  static constexpr bool sums_at_nodes = true;

  FinishEnergyUpdate<ForceCache> last_step;
  FieldView<Node, const Real> node_divergence;
  FieldView<Cell, const MaterialId> material;
  FieldView<Cell, Real> divergence;

  FindForces(const FinishEnergyUpdate<ForceCache>& finish_last_step, const State& state)
      : last_step(finish_last_step),
        node_divergence(state.node_divergence.read()),
        material(state.material.read()),
        divergence(state.divergence.write()) {}

  /// What a pass reads and writes beyond FinishEnergyUpdate's own fields, for the profile.
  static double bytes(const State& state) {
    return state.node_divergence.bytes() + state.material.bytes() + 2 * state.divergence.bytes() +
           ForceCache::Model::bytes(state);
  }

  RANKINE_FUNCTION std::array<Real, node_inputs> read_node(Node node) const {
    return last_step.read_node(node, std::array<Real, 1>{node_divergence[node]});
  }
  void prefetch_node(Node node) const {
    last_step.prefetch_node(node);
    prefetch(node_divergence[node]);
  }
  RANKINE_FUNCTION void update_node(Node node, const std::array<Real, node_inputs>& inputs) const {
    last_step.update_node(node, inputs);
  }

  template <class T, class Update, class Memory, class Material>
  struct CellInputs {
    Update update;
    T divergence;
    Memory memory;
    Material material;  ///< It is converted later, since a conversion would wait for the read.
  };

  template <class Cells>
  RANKINE_FUNCTION auto read_cells(const Cells& cells) const {
    return CellInputs<typename Cells::Number, decltype(last_step.read_cells(cells)),
                      decltype(last_step.model.read_cells(cells)), decltype(cells.load(material))>{
        last_step.read_cells(cells), cells.load(divergence), last_step.model.read_cells(cells),
        cells.load(material)};
  }

  template <class Cells, class T, class Update, class Memory, class Material>
  RANKINE_FUNCTION T operator()(Cells& cells,
                                const CellInputs<T, Update, Memory, Material>& inputs) const {
    // Finish the last step's energy update.
    const auto last = last_step.last_forces(cells, inputs.update);
    const auto nodes = cells.template corner_inputs<dimension + 1>(velocity_input);
    const T at_nodes =
        weakest_divergence<corners>(inputs.divergence, [&](int k) { return nodes[k][dimension]; });
    const auto u = to_modes(vectors<T>(nodes));
    const T per_mass = T(1) / inputs.update.mass;
    const T energy = last_step.updated_energy(last, u, inputs.update.energy, per_mass);
    cells.store(last_step.energy, energy);

    // Find this step's forces, and cache them for its energy update in the next pass.
    const auto x = vectors<T>(cells.template corner_inputs<dimension>(position_input));
    const CellState<T> at_start{static_cast<T>(inputs.material),
                                inputs.update.mass,
                                per_mass,
                                energy,
                                inputs.divergence,
                                at_nodes};
    auto found = last_step.model.update(cells, inputs.memory, x, u, at_start);
    last_step.model.add_weight(cells, reader<T, corners>(cells, position_input),
                               reader<T, corners>(cells, velocity_input), at_start.mass,
                               found.forces);
    cells.store(divergence, found.forces.divergence);
    last_step.cache.save(cells, found.response.stress, found.forces);

    // Hand the forces to the patch, which sums them at its nodes.
    const auto forces = to_corners(found.forces.on_modes);
    RANKINE_UNROLL
    for (int k = 0; k < corners; ++k)
      cells.add_at_corner(k, {forces[k], found.divergence_shares[k]});
    return found.response.step_rate;
  }
};

}  // namespace rankine::fused
