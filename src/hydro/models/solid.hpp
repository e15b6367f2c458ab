#pragma once

#include "hydro/models/mixed_pressures.hpp"
#include "hydro/models/moving_cell.hpp"
#include "hydro/models/weight.hpp"
#include "hydro/physics/bending.hpp"
#include "hydro/physics/deviator.hpp"

namespace rankine {

/// Solids, and the fluids that share their mesh. See Fluid for the members.
template <Geometry G>
struct Solid : Weight<G> {
  static constexpr std::size_t corners = corners_in<G>;
  static constexpr bool is_axisymmetric = G == Geometry::axisymmetric;
  static constexpr bool can_recompute = false;
  static constexpr bool is_light = false;
  static constexpr double cell_flops = flops::solid_cell<corners>;
  static constexpr std::size_t bending_count = sizeof(Bending<G, Real>) / sizeof(Real);

  CellParameters parameters;
  MixedPressures mixed;
  const Strength* strengths;
  Real tangling_limit;  ///< The parameters have that of the fluids.
  Real tau;             ///< The time from the middle of the last step to the middle of this one.
  bool keeps_work;
  FieldView<Cell, Real> xx, yy, xy, xz, yz, plastic_strain, plastic_work;
  std::array<FieldView<Cell, Real>, bending_count> bending_stresses;

  Solid(const State& state, Real dt)
      : Weight<G>(state),
        parameters(state.cell_parameters(dt)),
        mixed(state),
        strengths(state.strengths.data()),
        tangling_limit(state.solid_tangling_limit),
        tau((state.last_dt + dt) / 2),
        keeps_work(state.heats_by_plastic_work),
        xx(state.deviator_xx.write()),
        yy(state.deviator_yy.write()),
        xy(state.deviator_xy.write()),
        xz(state.deviator_xz.write()),
        yz(state.deviator_yz.write()),
        plastic_strain(state.plastic_strain.write()),
        plastic_work(state.plastic_work.write()),
        bending_stresses(bending_fields(state)) {}

  static double bytes(const State& state) {
    const int others = (corners == 8 ? 6 : 4) + (state.heats_by_plastic_work ? 1 : 0);
    return 2 * (others + int{bending_count}) * state.mass.bytes() + MixedPressures::bytes(state);
  }

  /// A GPU team keeps these in its scratch memory, which has no room for the others.
  template <class T>
  struct Memory {
    T xx, yy, xy;
  };
  template <class Cells, class T = typename Cells::Number>
  RANKINE_FUNCTION Memory<T> read_cells(const Cells& cells) const {
    cells.expect(plastic_strain);
    mixed.expect(cells);
    if (corners == 8) cells.expect(xz, yz);
    RANKINE_UNROLL
    for (std::size_t n = 0; n < bending_count; ++n) cells.expect(bending_stresses[n]);
    return {cells.load(xx), cells.load(yy), cells.load(xy)};
  }

  template <class Cells, class T, std::size_t N>
  RANKINE_FUNCTION CellUpdate<T, N> update(const Cells& cells, const Memory<T>& last,
                                           const CornerVectors<T, N>& x, const Modes<T, N>& u,
                                           CellState<T> state) const {
    Matrix3<T> deviator = load_deviator(cells, last);
    const T old_strain = cells.load(plastic_strain);
    const T old_work = keeps_work ? cells.load(plastic_work) : T(0);
    const T dt(parameters.dt);
    const MovingCell<G, T> cell(x, u);
    const CellMotion<T, N>& motion = cell.motion;
    const auto lengths = cell.lengths();
    const T v = motion.volume * state.per_mass;
    this->measure_fall(cells, u, lengths);

    // Find the pressure, the strength and the viscosity at the middle of the step.
    state.energy = madd(T(0.5) * dt * v, contract<N>(deviator, motion.strain), state.energy);
    auto gas = cell_pressure(motion, state, parameters.materials, dt);
    const T energy = madd(T(-0.5) * dt * v * gas.pressure, motion.divergence, state.energy);
    const auto strength = cell_strength(state.material, motion.strain, old_strain,
                                        {v, energy, old_work}, strengths, parameters.materials);
    auto wave = longitudinal_wave(gas, strength.modulus, v);
    mixed.replace(cells, mixed.load_mark(cells), gas, wave);
    const auto response = respond(motion, state, lengths, gas, wave, strength.modulus);

    // Strain the cell elastically, and return its mean and bending stresses to one yield surface.
    const Matrix3<T> gradient = cell.velocity_gradient(u);
    deviator = trial_deviator(deviator, gradient, strength.modulus, T(tau));
    Bending<G, T> bending = load_bending(cells);
    const T bent = bending.strain(
        turned_back(cell.shape.x, gradient, dt), u, motion.hourglass_velocity,
        plane_stress<N>(strength.modulus, gas.density * wave.squared, lengths, T(tau)));
    const T trial = root(madd(T(1.5), contract_symmetric(deviator, deviator), greater(T(0), bent)));
    const PlasticFlow<T> flow = radial_return(trial, strength, gas.cohesion);
    deviator = flow.kept * deviator;
    RANKINE_UNROLL
    for (T& stress : bending.stresses) stress = flow.kept * stress;
    store(cells, deviator, bending);
    cells.store(plastic_strain, cells.load(plastic_strain) + flow.strain);
    if (keeps_work)
      cells.store(plastic_work, madd(flow.kept * trial * flow.strain, v, cells.load(plastic_work)));

    Modes<T, N> hourglass;
    RANKINE_UNROLL
    for (std::size_t m = 3; m < N; ++m) {
      if (is_hourglass_mode(m))
        hourglass[m] = response.stress.damping * motion.hourglass_velocity[m];
    }
    bending.add_forces(cell.shape.x, motion.volume, hourglass);
    CellUpdate<T, N> found{response, cell.forces(response.stress, deviator, hourglass), {}};
    if constexpr (is_axisymmetric)
      bending.add_hoop_forces(cell.shape.x, u, motion.volume, found.forces);
    found.divergence_shares = cell.divergence_shares(found.forces.divergence, state.mass);
    return found;
  }

 private:
  /// As `cell_response`. But in a solid, a viscosity that resisted shear would act as a false
  /// strength, so as the shear grows it turns into a pressure.
  template <class T, std::size_t N>
  RANKINE_FUNCTION CellResponse<T> respond(const CellMotion<T, N>& cell, const CellState<T>& state,
                                           const CellLengths<T>& lengths,
                                           const CellPressure<T>& gas, const WaveSpeed<T>& wave,
                                           const T& shear_modulus) const {
    const T dt(parameters.dt);
    const auto viscosity = cell_viscosity(cell, state, lengths, gas, wave, parameters.scheme, dt);
    const auto is_solid = shear_modulus > T(0);
    const T share = select(is_solid, viscosity.uniaxiality * viscosity.uniaxiality, T(1));
    const T bulk =
        select(is_solid,
               viscosity.isotropy * viscosity.coefficient * (T(1) - share) * viscosity.compression,
               viscosity.pressure);
    const T damping = hourglass_damping<N>(
        lengths, state.mass,
        damping_speed(cell, lengths, gas.sound.speed, parameters.supported_gravity),
        viscosity.velocity_jump, parameters.scheme, dt);
    const T rate = step_rate(cell, lengths, viscosity.signal_speed, parameters.per_cfl,
                             select(is_solid, T(tangling_limit), T(parameters.tangling_limit)));
    return {{gas.pressure + bulk, share * viscosity.coefficient, damping, viscosity.isotropy},
            this->limit_rate(rate, lengths)};
  }

  /// These are in the order of Bending's stresses.
  static std::array<FieldView<Cell, Real>, bending_count> bending_fields(const State& s) {
    const auto views = [](const auto&... fields) { return std::array{fields.write()...}; };
    if constexpr (G == Geometry::planar) {
      return views(s.bending_ii_j, s.bending_jj_i);
    } else if constexpr (G == Geometry::axisymmetric) {
      return views(s.bending_ii_j, s.bending_jj_i, s.bending_kk_j, s.bending_kk_i);
    } else {
      return views(s.bending_jj_i, s.bending_kk_i, s.bending_jk_i, s.bending_ii_jk,  //
                   s.bending_kk_j, s.bending_ii_j, s.bending_ki_j, s.bending_jj_ki,  //
                   s.bending_ii_k, s.bending_jj_k, s.bending_ij_k, s.bending_kk_ij);
    }
  }

  template <class Cells, class T>
  RANKINE_FUNCTION Matrix3<T> load_deviator(const Cells& cells, const Memory<T>& last) const {
    const T last_xz = corners == 8 ? cells.load(xz) : T(0);
    const T last_yz = corners == 8 ? cells.load(yz) : T(0);
    return {{last.xx, last.xy, last_xz},
            {last.xy, last.yy, last_yz},
            {last_xz, last_yz, -(last.xx + last.yy)}};
  }

  template <class Cells, class T = typename Cells::Number>
  RANKINE_FUNCTION Bending<G, T> load_bending(const Cells& cells) const {
    Bending<G, T> bending;
    RANKINE_UNROLL
    for (std::size_t n = 0; n < bending_count; ++n)
      bending.stresses[n] = cells.load(bending_stresses[n]);
    return bending;
  }

  template <class Cells, class T>
  RANKINE_FUNCTION void store(const Cells& cells, const Matrix3<T>& deviator,
                              const Bending<G, T>& bending) const {
    cells.store(xx, deviator.x.x);
    cells.store(yy, deviator.y.y);
    cells.store(xy, deviator.x.y);
    if (corners == 8) cells.store(xz, deviator.x.z);
    if (corners == 8) cells.store(yz, deviator.y.z);
    RANKINE_UNROLL
    for (std::size_t n = 0; n < bending_count; ++n)
      cells.store(bending_stresses[n], bending.stresses[n]);
  }
};

}  // namespace rankine
