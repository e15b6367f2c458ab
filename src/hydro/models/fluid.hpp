// A model is a geometry and a kind of material, chosen at compile time. It owns what a cell
// remembers, and the one update that both cycles call. This is the simplest: a planar or 3D fluid.
#pragma once

#include "hydro/flops.hpp"
#include "hydro/state/state.hpp"

namespace rankine {

/// The result of a model's `update`.
template <class T, std::size_t N>
struct CellUpdate {
  CellResponse<T> response;
  CellForces<T, N> forces;
  /// What the cell adds at each of its nodes towards the node's mass-weighted mean divergence.
  std::array<T, N> divergence_shares;
};

template <std::size_t N, class T>
RANKINE_FUNCTION std::array<T, N> equal_shares(const T& total) {
  std::array<T, N> shares;
  RANKINE_UNROLL
  for (std::size_t k = 0; k < N; ++k) shares[k] = total;
  return shares;
}

/// The operations of a model's `add_weight`, for the profile.
template <class Model>
double weight_flops(const State& state) {
  return state.supported_gravity == Real3{} ? 0 : flops::weight<Model::corners>;
}

template <std::size_t N>
struct Fluid {
  static constexpr std::size_t corners = N;
  static constexpr bool is_axisymmetric = false;
  /// Whether `cell_forces` and `add_weight` give its forces, so that the fused cycle can recompute
  /// them.
  static constexpr bool can_recompute = true;
  /// Whether a GPU has the registers to do that in the kernel that finds the new forces.
  static constexpr bool is_light = true;
  static constexpr double cell_flops = flops::fluid_cell<N>;

  CellParameters parameters;

  Fluid(const State& state, Real dt) : parameters(state.cell_parameters(dt)) {}

  /// The bytes of the model's own fields that an update moves, for the profile.
  static double bytes(const State&) { return 0; }

  /// What a cell remembers. A model loads it here, and stores it in `update`.
  struct Nothing {};
  template <class Cells>
  RANKINE_FUNCTION Nothing read_cells(const Cells&) const {
    return {};
  }

  /// `x` is the corners' positions at the middle of the step, and `u` their velocities at its
  /// start.
  template <class Cells, class T>
  RANKINE_FUNCTION CellUpdate<T, N> update(const Cells&, Nothing, const CornerVectors<T, N>& x,
                                           const Modes<T, N>& u, const CellState<T>& state) const {
    const auto motion = cell_motion(cell_geometry(x), u);
    const auto lengths = cell_lengths(motion);
    auto gas = cell_pressure(motion, state, parameters.materials, T(parameters.dt));
    gas.cohesion = T(1);  // This saves a register. A fluid that can tear is a GeneralFluid.
    const auto response = cell_response(motion, state, lengths, gas, parameters);
    // The forces are made in place, since copying them would cost a CPU a tenth of the kernel.
    CellUpdate<T, N> found{response, cell_forces(motion, response.stress), {}};
    found.divergence_shares =
        equal_shares<N>(divergence_share<N>(found.forces.divergence, state.mass));
    return found;
  }

  /// Adds the cell's part of gravity to its forces. The two functions read x and u again, since
  /// keeping them would take registers from a problem without gravity.
  template <class Cells, class ReadX, class ReadU, class T>
  RANKINE_FUNCTION void add_weight(const Cells&, const ReadX&, const ReadU&, const T& /*mass*/,
                                   CellForces<T, N>&) const {}
};

}  // namespace rankine
