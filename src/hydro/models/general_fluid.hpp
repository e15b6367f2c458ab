#pragma once

#include "hydro/models/mixed_pressures.hpp"
#include "hydro/models/moving_cell.hpp"
#include "hydro/models/weight.hpp"

namespace rankine {

/// A fluid in any geometry, which may have weight and mixed cells, and may tear. See Fluid for the
/// members.
template <Geometry G>
struct GeneralFluid : Weight<G> {
  static constexpr std::size_t corners = corners_in<G>;
  static constexpr bool is_axisymmetric = G == Geometry::axisymmetric;
  static constexpr bool can_recompute = G == Geometry::spatial;
  static constexpr bool is_light = false;
  static constexpr double cell_flops = flops::fluid_cell<corners>;

  CellParameters parameters;
  MixedPressures mixed;

  GeneralFluid(const State& state, Real dt)
      : Weight<G>(state), parameters(state.cell_parameters(dt)), mixed(state) {}

  static double bytes(const State& state) { return MixedPressures::bytes(state); }

  struct Nothing {};
  template <class Cells>
  RANKINE_FUNCTION Nothing read_cells(const Cells& cells) const {
    if (this->acts()) cells.expect(this->fall, this->fall_velocity);
    mixed.expect(cells);
    return {};
  }

  template <class Cells, class T, std::size_t N>
  RANKINE_FUNCTION CellUpdate<T, N> update(const Cells& cells, Nothing,
                                           const CornerVectors<T, N>& x, const Modes<T, N>& u,
                                           const CellState<T>& state) const {
    const T mark = mixed.load_mark(cells);
    const MovingCell<G, T> cell(x, u);
    const auto lengths = cell.lengths();
    this->measure_fall(cells, u, lengths);
    auto gas = cell_pressure(cell.motion, state, parameters.materials, T(parameters.dt));
    WaveSpeed<T> wave = gas.sound;
    mixed.replace(cells, mark, gas, wave);
    auto response = cell_response(cell.motion, state, lengths, gas, wave, parameters);
    response.step_rate = this->limit_rate(response.step_rate, lengths);
    CellUpdate<T, N> found{response, cell.forces(response.stress), {}};
    found.divergence_shares = cell.divergence_shares(found.forces.divergence, state.mass);
    return found;
  }
};

}  // namespace rankine
