#pragma once

#include "hydro/models/fluid.hpp"
#include "hydro/physics/gravity.hpp"

namespace rankine {

/// The cells' part of gravity. It acts only as far as they are held up, since in free fall the
/// pressure has no hydrostatic part.
template <Geometry G>
struct Weight {
  Real3 gravity;  ///< The part that the boundaries support.
  Real time, last_dt;
  FieldView<Cell, Real> fall, fall_velocity;
  std::array<FieldView<Cell, const Real>, G == Geometry::axisymmetric ? 3 : 0> mass_modes;

  explicit Weight(const State& state)
      : gravity(state.supported_gravity),
        time(state.time),
        last_dt(state.last_dt),
        fall(state.fall.write()),
        fall_velocity(state.fall_velocity.write()) {
    for (std::size_t m = 0; m < mass_modes.size() && acts(); ++m)
      mass_modes[m] = state.mass_modes[m].read();
  }

  RANKINE_FUNCTION bool acts() const { return !(gravity == Real3{}); }

  /// Follows the cell's acceleration along gravity, as a share of that. The mean is over the time
  /// in which the cell would fall by its own size, so that sound does not count.
  template <class Cells, class T, std::size_t N>
  RANKINE_FUNCTION void measure_fall(const Cells& cells, const Modes<T, N>& u,
                                     const CellLengths<T>& lengths) const {
    if (!acts()) [[likely]]
      return;
    const Real3 way = gravity / (N * dot(gravity, gravity));
    const T velocity = dot(u[0], Vector3<T>{T(way.x), T(way.y), T(way.z)});
    const T gain = velocity - cells.load(fall_velocity);
    cells.store(fall_velocity, velocity);
    if (last_dt == 0) return;
    const T memory =
        lesser(T(time - last_dt), T(1) / root(T(norm(gravity)) * lengths.per_thickness));
    cells.store(fall, madd(memory, cells.load(fall), gain) / (memory + T(last_dt)));
  }

  template <class Cells, class ReadX, class ReadU, class T, std::size_t N>
  RANKINE_FUNCTION void add_weight(const Cells& cells, const ReadX& read_x, const ReadU& read_u,
                                   const T& full_mass, CellForces<T, N>& forces) const {
    if (!acts()) [[likely]]
      return;
    const T mass = full_mass * supported_share(cells.load(fall));
    Modes<T, N>& f = forces.on_modes;
    add_hydrostatic_forces<G>(to_modes(read_x()), mass, vector_cast<T>(gravity), f);
    if constexpr (G == Geometry::axisymmetric) {
      RANKINE_UNROLL
      for (std::size_t m = 1; m < N; ++m)
        f[m].y = madd(T(-gravity.y) * mass, cells.load(mass_modes[m - 1]), f[m].y);
    }
    const Modes<T, N> u = to_modes(read_u());
    forces.own_power = madd(f[0].x, u[0].x, power(f, u));
  }

  template <class T>
  RANKINE_FUNCTION T limit_rate(const T& step_rate, const CellLengths<T>& lengths) const {
    return acts() ? greater(falling_rate(gravity, lengths.per_thickness), step_rate) : step_rate;
  }
};

}  // namespace rankine
