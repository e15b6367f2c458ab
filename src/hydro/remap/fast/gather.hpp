// Each cell adds what has come through its sides to what has stayed, and finds the mass that moves
// between its corners.
#pragma once

#include "hydro/physics/closure.hpp"
#include "hydro/remap/fast/cell_fluxes.hpp"

namespace rankine::remap {

/// A cell after the remap, as its nodes need it. The mass is Flagged if no edge has a flux.
template <Geometry G>
struct AcceptorRecord {
  static constexpr int mass = 0, thermal_energy = 1, edge_fluxes = 2;
  static constexpr int size = edge_fluxes + edge_flux_count<G>;
};

/// The share of the mass that crosses a side that goes to the side's corner `axes`.
template <Geometry G>
RANKINE_FUNCTION Real share_of_side(const MeshView<G>& mesh, const RecordView& paths, Index cell,
                                    int side, unsigned axes) {
  if constexpr (G != Geometry::axisymmetric) return Real(2.0 / MeshView<G>::corners);
  return share_of_side(side, axes, [&](unsigned corner) {
    return paths.at(mesh.node(cell, corner), PathRecord<2>::to);
  });
}

template <Geometry G>
struct Gather {
  using Acceptor = AcceptorRecord<G>;

  MeshView<G> mesh;
  RecordView paths, fluxes;
  FieldView<Cell, const Real> new_volumes;
  FieldView<Cell, const MaterialId> material;
  ArrayView<const Eos> equations;
  FieldView<Cell, Real> mass, energy;
  RecordView acceptors;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& cells) const {
    const T old_mass = cells.load(mass);
    const T old_energy = cells.load(energy);
    T mass_gain(0);
    T energy_gain(0);
    std::array<T, edge_flux_count<G>> edge_fluxes;
    RANKINE_UNROLL
    for (T& flux : edge_fluxes) flux = T(0);
    RANKINE_UNROLL
    for (int side = 0; side < mesh.sides; ++side) {
      // An outer side reads the pair after the last cell, which is zero.
      const Batch<T> sources = cells.map([&](Index c) {
        const Index across = mesh.across[side][c];
        return across < 0 ? mesh.corner_nodes.cells
                          : place_in_cell(across) * fluxes.stride + cell_of(across);
      });
      const auto entering = sources.gather_pairs(fluxes.pairs);
      const auto leaving = cells.load_pairs(fluxes.array(side));
      const T gain = entering[0] - leaving[0];
      mass_gain = mass_gain + gain;
      energy_gain = energy_gain + (entering[1] - leaving[1]);
      spread_along_edges<G>(
          side, gain,
          [&](unsigned axes) {
            return cells.gather([&](Index c) { return mesh.share(c, by_axes(axes)); });
          },
          [&](unsigned axes) {
            return cells.gather([&](Index c) { return share_of_side(mesh, paths, c, side, axes); });
          },
          edge_fluxes);
    }
    const T new_mass = old_mass + mass_gain;
    const T new_energy = madd(old_mass, old_energy, energy_gain);
    T largest_flux(0);
    RANKINE_UNROLL
    for (const T& flux : edge_fluxes) largest_flux = greater(magnitude(flux), largest_flux);
    const Flagged<T> volume{cells.load(new_volumes)};
    const T thermal =
        thermal_energy(cells.gather([&](Index c) { return equations[material[Cell{c}]].p_inf; }),
                       new_energy, volume.stored);
    acceptors.store<Acceptor::size>(cells, [&](int n) {
      if (n == Acceptor::mass) return Flagged<T>::of(new_mass, largest_flux == T(0)).stored;
      return n == Acceptor::thermal_energy ? thermal : edge_fluxes[n - Acceptor::edge_fluxes];
    });

    // A cell at an interface is gathered afterwards, material by material.
    cells.store(mass, select(volume.flag(), old_mass, new_mass));
    cells.store(energy, select(volume.flag(), old_energy, new_energy * (T(1) / new_mass)));
  }
};

}  // namespace rankine::remap
