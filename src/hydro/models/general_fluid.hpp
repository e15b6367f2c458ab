#pragma once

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
  FieldView<Cell, const Real> mixed_pressure, mixed_sound_speed_squared,
      mixed_fastest_speed_squared;

  GeneralFluid(const State& state, Real dt)
      : Weight<G>(state),
        parameters(state.cell_parameters(dt)),
        mixed_pressure(state.mixed_pressure.read()),
        mixed_sound_speed_squared(state.mixed_sound_speed_squared.read()),
        mixed_fastest_speed_squared(state.mixed_fastest_speed_squared.read()) {}

  static double bytes(const State& state) { return 2 * state.mixed_pressure.bytes(); }

  /// A GPU team's scratch memory has no room for a mixture's values, so `update` loads them.
  struct Nothing {};
  template <class Cells>
  RANKINE_FUNCTION Nothing read_cells(const Cells& cells) const {
    if (this->acts()) cells.expect(this->fall, this->fall_velocity);
    if (mixed_pressure.array.size() > 0) cells.expect(mixed_fastest_speed_squared);
    return {};
  }

  template <class Cells, class T, std::size_t N>
  RANKINE_FUNCTION CellUpdate<T, N> update(const Cells& cells, Nothing,
                                           const CornerVectors<T, N>& x, const Modes<T, N>& u,
                                           const CellState<T>& state) const {
    const T mixed_square =
        mixed_pressure.array.size() > 0 ? cells.load(mixed_fastest_speed_squared) : T(0);
    const MovingCell<G, T> cell(x, u);
    const auto lengths = cell.lengths();
    this->measure_fall(cells, u, lengths);
    auto gas = cell_pressure(cell.motion, state, parameters.materials, T(parameters.dt));
    WaveSpeed<T> wave = gas.sound;
    if (const auto mixed = mixed_square > T(0); any(mixed)) {
      gas.pressure = select(mixed, cells.load(mixed_pressure), gas.pressure);
      gas.cohesion = select(mixed, T(1), gas.cohesion);
      wave = WaveSpeed<T>::from_square(select(mixed, mixed_square, wave.squared));
      gas.sound = WaveSpeed<T>::from_square(
          select(mixed, cells.load(mixed_sound_speed_squared), gas.sound.squared));
    }
    auto response = cell_response(cell.motion, state, lengths, gas, wave, parameters);
    response.step_rate = this->limit_rate(response.step_rate, lengths);
    CellUpdate<T, N> found{response, cell.forces(response.stress), {}};
    found.divergence_shares = cell.divergence_shares(found.forces.divergence, state.mass);
    return found;
  }
};

}  // namespace rankine
