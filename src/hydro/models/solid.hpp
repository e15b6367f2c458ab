#pragma once

#include "hydro/models/moving_cell.hpp"
#include "hydro/models/weight.hpp"

namespace rankine {

/// Solids, and the fluids that share their mesh. See Fluid for the members.
template <Geometry G>
struct Solid : Weight<G> {
  static constexpr std::size_t corners = corners_in<G>;
  static constexpr bool is_axisymmetric = G == Geometry::axisymmetric;
  static constexpr bool can_recompute = false;

  CellParameters parameters;
  const Strength* strengths;
  Real tau;  ///< The time from the middle of the last step to the middle of this one.
  FieldView<Cell, Real> xx, yy, xy, xz, yz, plastic_strain, plastic_work;

  Solid(const State& state, Real dt)
      : Weight<G>(state),
        parameters(state.cell_parameters(dt)),
        strengths(state.strengths.data()),
        tau((state.last_dt + dt) / 2),
        xx(state.deviator_xx.write()),
        yy(state.deviator_yy.write()),
        xy(state.deviator_xy.write()),
        xz(state.deviator_xz.write()),
        yz(state.deviator_yz.write()),
        plastic_strain(state.plastic_strain.write()),
        plastic_work(state.plastic_work.write()) {}

  static double bytes(const State& state) {
    return 2 * (corners == 8 ? 7 : 5) * state.mass.bytes();
  }

  /// A GPU team keeps these in its scratch memory, which has no room for the other four.
  template <class T>
  struct Memory {
    T xx, yy, xy;
  };
  template <class Cells, class T = typename Cells::Number>
  RANKINE_FUNCTION Memory<T> read_cells(const Cells& cells) const {
    return {cells.load(xx), cells.load(yy), cells.load(xy)};
  }

  template <class Cells, class T, std::size_t N>
  RANKINE_FUNCTION CellUpdate<T, N> update(const Cells& cells, const Memory<T>& last,
                                           const CornerVectors<T, N>& x, const Modes<T, N>& u,
                                           CellState<T> state) const {
    const T last_xz = N == 8 ? cells.load(xz) : T(0);
    const T last_yz = N == 8 ? cells.load(yz) : T(0);
    SolidState<T> solid{{{last.xx, last.xy, last_xz},
                         {last.xy, last.yy, last_yz},
                         {last_xz, last_yz, -(last.xx + last.yy)}},
                        cells.load(plastic_strain),
                        cells.load(plastic_work)};
    const T dt(parameters.dt);
    const MovingCell<G, T> cell(x, u);
    const CellMotion<T, N>& motion = cell.motion;
    const auto lengths = cell.lengths();
    const T v = motion.volume * state.per_mass;
    const T modulus = strain_solid(solid, cell.velocity_gradient(u), T(tau), v, state.material,
                                   strengths, parameters.materials.size);
    store(cells, solid);
    this->measure_fall(cells, u, lengths);

    state.energy = madd(T(0.5) * dt * v, contract<N>(solid.deviator, motion.strain), state.energy);
    const auto gas = cell_pressure(motion, state, parameters.materials, dt);
    const auto response = respond(motion, state, lengths, gas, modulus * v);
    CellUpdate<T, N> found{response, cell.forces(response.stress), {}};
    cell.add_pressure(T(-1) * solid.deviator, found.forces);
    found.divergence_shares = cell.divergence_shares(found.forces.divergence, state.mass);
    return found;
  }

 private:
  /// As `cell_response`, but the longitudinal wave limits the step. In a solid, a viscosity that
  /// resisted shear would act as a false strength, so as the shear grows it turns into a pressure.
  template <class T, std::size_t N>
  RANKINE_FUNCTION CellResponse<T> respond(const CellMotion<T, N>& cell, const CellState<T>& state,
                                           const CellLengths<T>& lengths,
                                           const CellPressure<T>& gas,
                                           const T& shear_speed_squared) const {
    const T dt(parameters.dt);
    const auto fastest =
        WaveSpeed<T>::from_square(madd(T(4.0 / 3), shear_speed_squared, gas.sound.squared));
    const auto viscosity =
        cell_viscosity(cell, state, lengths, gas, fastest, parameters.scheme, dt);
    const T share =
        select(shear_speed_squared > T(0), viscosity.uniaxiality * viscosity.uniaxiality, T(1));
    const T bulk =
        viscosity.isotropy * viscosity.coefficient * (T(1) - share) * viscosity.compression;
    const T damping = hourglass_damping<N>(
        lengths, state.mass,
        select(shear_speed_squared > T(0), gas.sound.speed,
               damping_speed(cell, lengths, gas.sound.speed, parameters.supported_gravity)),
        viscosity.velocity_jump, parameters.scheme, dt);
    const T rate = step_rate(cell, lengths, viscosity.signal_speed, parameters.per_cfl,
                             parameters.tangling_limit);
    return {{gas.pressure + bulk, share * viscosity.coefficient, damping, viscosity.isotropy},
            this->limit_rate(rate, lengths)};
  }

  template <class Cells, class T>
  RANKINE_FUNCTION void store(const Cells& cells, const SolidState<T>& solid) const {
    cells.store(xx, solid.deviator.x.x);
    cells.store(yy, solid.deviator.y.y);
    cells.store(xy, solid.deviator.x.y);
    if (corners == 8) cells.store(xz, solid.deviator.x.z);
    if (corners == 8) cells.store(yz, solid.deviator.y.z);
    cells.store(plastic_strain, solid.plastic_strain);
    cells.store(plastic_work, solid.plastic_work);
  }
};

}  // namespace rankine
