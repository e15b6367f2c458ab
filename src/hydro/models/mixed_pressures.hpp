#pragma once

#include "hydro/state/state.hpp"

namespace rankine {

/// What lagrange/mixed_cells.hpp has found for the cells that hold several fluids.
struct MixedPressures {
  FieldView<Cell, const Real> pressure, sound_speed_squared, fastest_speed_squared;

  explicit MixedPressures(const State& state)
      : pressure(state.mixed_pressure.read()),
        sound_speed_squared(state.mixed_sound_speed_squared.read()),
        fastest_speed_squared(state.mixed_fastest_speed_squared.read()) {}

  static double bytes(const State& state) { return 2 * state.mixed_pressure.bytes(); }

  /// A GPU team's scratch memory has no room for a mixture's values, so they are loaded late.
  template <class Cells>
  RANKINE_FUNCTION void expect(const Cells& cells) const {
    if (pressure.array.size() > 0) cells.expect(fastest_speed_squared);
  }

  /// The square of the fastest wave's speed. It is zero in a pure cell.
  template <class Cells, class T = typename Cells::Number>
  RANKINE_FUNCTION T load_mark(const Cells& cells) const {
    return pressure.array.size() > 0 ? cells.load(fastest_speed_squared) : T(0);
  }

  /// Puts a mixture's pressure and waves in place of those of the cell's main material.
  template <class Cells, class T>
  RANKINE_FUNCTION void replace(const Cells& cells, const T& mark, CellPressure<T>& gas,
                                WaveSpeed<T>& wave) const {
    const auto mixed = mark > T(0);
    if (!any(mixed)) return;
    gas.pressure = select(mixed, cells.load(pressure), gas.pressure);
    gas.cohesion = select(mixed, T(1), gas.cohesion);
    wave = WaveSpeed<T>::from_square(select(mixed, mark, wave.squared));
    gas.sound = WaveSpeed<T>::from_square(
        select(mixed, cells.load(sound_speed_squared), gas.sound.squared));
  }
};

}  // namespace rankine
