// Each cell adds what has come through its sides to what has stayed, and finds the mass that moves
// between its corners.
#pragma once

#include "hydro/physics/closure.hpp"
#include "hydro/remap/fast/cell_fluxes.hpp"

namespace rankine::remap {

/// A cell after the remap, as its nodes need it. Each edge along the cell's axis a carries a mass
/// from its low end to its high end, so that every corner keeps its share of the cell's mass. That
/// is flux a, or in a ring, flux 2a for the edge on the low side and 2a + 1 for the other. The
/// mass has a minus sign if all of these fluxes are zero.
template <Geometry G>
struct AcceptorRecord {
  static constexpr int mass = 0, thermal_energy = 1, edge_fluxes = 2;
  static constexpr int size = edge_fluxes + (G == Geometry::axisymmetric ? 4 : dimension_of<G>);
};

/// The share of the mass that crosses a side that goes to the side's corner `axes`.
template <Geometry G>
RANKINE_FUNCTION Real share_of_side(const MeshView<G>& mesh, const RecordView& paths, Index cell,
                                    int side, unsigned axes) {
  if constexpr (G != Geometry::axisymmetric) return Real(2.0 / MeshView<G>::corners);
  const auto radius = [&](unsigned corner) {
    return paths.at(mesh.node(cell, corner), PathRecord<2>::to);
  };
  const Real own = radius(axes);
  const Real sum = own + radius(axes ^ (2U >> side / 2));
  return sum > 0 ? (own + sum) / (3 * sum) : Real(0.5);
}

template <Geometry G>
struct Gather {
  using Acceptor = AcceptorRecord<G>;

  MeshView<G> mesh;
  RecordView paths, fluxes;
  const Real* new_volumes;
  const MaterialId* material;
  const Eos* equations;
  Real *mass, *energy;
  RecordView acceptors;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& cells) const {
    const T old_mass = cells.load(mass);
    const T old_energy = cells.load(energy);
    T mass_gain(0);
    T energy_gain(0);
    auto numbers = Vector<T, Acceptor::size>::zero();
    RANKINE_UNROLL
    for (int side = 0; side < mesh.sides; ++side) {
      // An outer side reads the pair after the last cell, which is zero.
      const auto entering =
          cells
              .map([&](Index c) {
                const Index across = mesh.across(c, side);
                return across < 0 ? mesh.all_cells
                                  : place_in_cell(across) * fluxes.stride + cell_of(across);
              })
              .gather(static_cast<const Real2*>(fluxes.pairs));
      const auto leaving = cells.load(fluxes.array(side));
      const T gain = entering[0] - leaving[0];
      mass_gain = mass_gain + gain;
      energy_gain = energy_gain + (entering[1] - leaving[1]);
      spread_along_edges(cells, side, gain, numbers);
    }
    const T new_mass = old_mass + mass_gain;
    const T new_energy = madd(old_mass, old_energy, energy_gain);
    T largest_flux(0);
    RANKINE_UNROLL
    for (int n = Acceptor::edge_fluxes; n < Acceptor::size; ++n)
      largest_flux = greater(magnitude(numbers[n]), largest_flux);
    numbers[Acceptor::mass] = select(largest_flux > T(0), new_mass, -new_mass);
    numbers[Acceptor::thermal_energy] =
        thermal_energy(cells.gather([&](Index c) { return equations[material[c]].p_inf; }),
                       new_energy, cells.load(new_volumes));
    acceptors.store<Acceptor::size>(cells, [&](int n) { return numbers[n]; });

    // A cell at an interface is gathered afterwards, material by material.
    const auto waits = cells.load(new_volumes) < T(0);
    cells.store(mass, select(waits, old_mass, new_mass));
    cells.store(energy, select(waits, old_energy, new_energy * (T(1) / new_mass)));
  }

  /// Carries the mass that has entered through a side from that side's corners to all of the
  /// corners.
  template <class T>
  RANKINE_FUNCTION void spread_along_edges(const Batch<T>& cells, int side, const T& gain,
                                           Vector<T, Acceptor::size>& numbers) const {
    const int axis = side / 2;
    const T inward = side % 2 == 0 ? gain : -gain;
    if constexpr (G != Geometry::axisymmetric) {
      T& flux = numbers[Acceptor::edge_fluxes + axis];
      flux = madd(T(1.0 / mesh.corners), inward, flux);
    } else {
      // Each edge along the axis takes what its far corner needs, but for an exchange between the
      // two rows of corners, which the edges across the axis share.
      const auto corner = [&](int along, int across) {
        return static_cast<unsigned>(along << axis | across << (1 - axis));
      };
      const auto share = [&](int along, int across) {
        return cells.gather([&](Index c) {
          return mesh.share(c * max_corners + static_cast<Index>(by_axes(corner(along, across))));
        });
      };
      const T entered_high = cells.gather(
          [&](Index c) { return share_of_side(mesh, paths, c, side, corner(side % 2, 1)); });
      const T exchange = T(0.5) * (share(0, 1) + share(1, 1) - entered_high);
      RANKINE_UNROLL
      for (int across = 0; across < 2; ++across) {
        T& along_axis = numbers[Acceptor::edge_fluxes + 2 * axis + across];
        along_axis = madd(share(1 - side % 2, across) + (across == 0 ? exchange : -exchange),
                          inward, along_axis);
        T& across_axis = numbers[Acceptor::edge_fluxes + 2 * (1 - axis) + across];
        across_axis = madd(exchange, gain, across_axis);
      }
    }
  }
};

}  // namespace rankine::remap
