// The energy update of a step needs that step's forces and the nodes' new velocities. The fused
// cycle has those velocities only at its next pass over the cells, so the forces must last until
// then. These are the two ways to keep them, and both give the same bits.
#pragma once

#include "hydro/flops.hpp"
#include "hydro/lagrange/node_inputs.hpp"
#include "hydro/models/fluid.hpp"
#include "hydro/physics/flagged.hpp"

namespace rankine::fused {

/// A cell's forces in the last step.
template <class T, std::size_t N>
struct LastForces {
  Modes<T, N> forces;
  T power_at_start;  ///< Their power on the velocities at the start of that step.
};

/// Caches three numbers for each cell, and computes the forces again from them. This suits a GPU,
/// which has more arithmetic than bandwidth. A long cell needs a fourth number, its isotropy. It
/// keeps that in a separate array, and its viscosity is Flagged.
template <class CellModel>
struct Recomputed {
  using Model = CellModel;
  static constexpr std::size_t N = Model::corners;
  static constexpr int corners = N;
  static constexpr int dimension = dimension_with<N>;
  /// These are the position and the velocity of the last step.
  static constexpr int node_inputs = 2 * dimension;
  static constexpr int cached_numbers = 3;
  static constexpr bool is_recomputed = true;
  static constexpr bool has_last_step = true;
  static constexpr double flush_flops = flops::recomputed_work<N>;

  FieldView<Node, const Real3> last_velocity;
  Real* cache;
  Real* isotropies;

  RANKINE_FUNCTION std::array<Real, node_inputs> read_node(Node node, const Real3& x) const {
    return joined(components<N>(x), components<N>(last_velocity[node]));
  }
  void prefetch_node(Node node) const { prefetch(last_velocity[node]); }

  template <class Cells, class T = typename Cells::Number>
  RANKINE_FUNCTION std::array<T, cached_numbers> read_cells(const Cells& cells) const {
    const auto numbers = cells.template read_cache<cached_numbers>(cache);
    return {numbers[0], numbers[1], numbers[2]};
  }

  template <class Cells, class T>
  RANKINE_FUNCTION LastForces<T, N> last_forces(const Cells& cells,
                                                const std::array<T, cached_numbers>& numbers,
                                                const Model& model, const T& mass) const {
    const auto nodes = cells.template corner_inputs<node_inputs>(0);
    const auto shape = cell_geometry(vectors<T>(nodes));
    const auto motion = cell_motion(shape, to_modes(vectors<T>(nodes, dimension)));
    CellStress<T> stress{numbers[0], numbers[1], numbers[2], T(1)};
    if (const Flagged<T> viscosity{stress.viscosity}; any(viscosity.flag())) [[unlikely]] {
      stress.viscosity = viscosity.value();
      stress.isotropy = select(viscosity.flag(), cells.template read_cache<1>(isotropies)[0], T(1));
    }
    auto forces = cell_forces(motion, stress);
    model.add_weight(cells, reader<T, N>(cells, 0), reader<T, N>(cells, dimension), mass, forces);
    return {forces.on_modes, forces.own_power};
  }

  template <class Cells, class T>
  RANKINE_FUNCTION void save(const Cells& cells, const CellStress<T>& stress,
                             const CellForces<T, N>&) const {
    const auto is_long = stress.isotropy < T(1) && stress.viscosity > T(0);
    const T marked = Flagged<T>::of(stress.viscosity, is_long).stored;
    cells.write_cache(cache,
                      std::array<T, cached_numbers>{stress.pressure, marked, stress.damping});
    if (any(is_long)) [[unlikely]]
      cells.write_cache(isotropies, std::array<T, 1>{stress.isotropy});
  }
};

/// Caches the forces themselves, which takes two fifths less arithmetic and twice the memory
/// traffic. This suits a CPU.
template <class CellModel>
struct Stored {
  using Model = CellModel;
  static constexpr std::size_t N = Model::corners;
  static constexpr int dimension = dimension_with<N>;
  static constexpr int corners = N;
  static constexpr int node_inputs = 0;
  /// These are the power, the forces on the modes from 1 on, and the net radial force of a ring.
  static constexpr int cached_numbers = 1 + dimension * (N - 1) + (Model::is_axisymmetric ? 1 : 0);
  static constexpr bool is_recomputed = false;
  static constexpr bool has_last_step = true;
  static constexpr double flush_flops = flops::stored_work<N>;

  FieldView<Node, const Real3> last_velocity;
  Real* cache;
  Real* isotropies;

  RANKINE_FUNCTION std::array<Real, node_inputs> read_node(Node, const Real3&) const { return {}; }
  void prefetch_node(Node) const {}

  /// The forces would take too many registers if they were read ahead of their use.
  struct Nothing {};
  template <class Cells>
  RANKINE_FUNCTION Nothing read_cells(const Cells& cells) const {
    cells.template expect_cache<cached_numbers>(cache);
    return {};
  }

  template <class Cells, class T>
  RANKINE_FUNCTION LastForces<T, N> last_forces(const Cells& cells, Nothing, const Model&,
                                                const T&) const {
    const auto numbers = cells.template read_cache<cached_numbers>(cache);
    LastForces<T, N> last;
    last.power_at_start = numbers[0];
    RANKINE_UNROLL
    for (std::size_t m = 1; m < N; ++m) {
      const std::size_t first = 1 + dimension * (m - 1);
      last.forces[m] = {numbers[first], numbers[first + 1], T(0)};
      if constexpr (dimension == 3) last.forces[m].z = numbers[first + 2];
    }
    if constexpr (Model::is_axisymmetric) last.forces[0].x = numbers[cached_numbers - 1];
    return last;
  }

  template <class Cells, class T>
  RANKINE_FUNCTION void save(const Cells& cells, const CellStress<T>&,
                             const CellForces<T, N>& forces) const {
    std::array<T, cached_numbers> numbers;
    numbers[0] = forces.own_power;
    RANKINE_UNROLL
    for (int n = 0; n < cached_numbers - 1; ++n)
      numbers[1 + n] = forces.on_modes[(1 + n / dimension) % N][n % dimension];
    cells.write_cache(cache, numbers);
  }
};

/// After a flush the last forces are not needed. This saves the new ones as Recomputed does, and
/// reads nothing, which spares a remapped run half of the cell kernel.
template <class CellModel>
struct AfterFlush : Recomputed<CellModel> {
  static constexpr int node_inputs = 0;
  static constexpr bool has_last_step = false;

  RANKINE_FUNCTION std::array<Real, node_inputs> read_node(Node, const Real3&) const { return {}; }
  void prefetch_node(Node) const {}

  struct Nothing {};
  template <class Cells>
  RANKINE_FUNCTION Nothing read_cells(const Cells&) const {
    return {};
  }
};

}  // namespace rankine::fused
