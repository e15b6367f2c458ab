// What a remap does to one cell. Both remaps call these pure functions, as both cycles call those
// of cell_physics.hpp.
#pragma once

#include <limits>

#include "hydro/remap/slopes.hpp"
#include "hydro/remap/sweep.hpp"

namespace rankine::remap {

/// The most of a cell that may leave it in one move.
inline constexpr double most_in_move = 0.9;
/// A cell in a closing gap is crushed without losing anything. At a quarter of its volume it
/// reports this loss, which makes a remap due and still allows it in one move.
inline constexpr double crushed_loss = 0.895;

/// The volumes that leave a cell through its sides.
template <Geometry G, class T>
struct Outflow {
  static constexpr int D = dimension_of<G>;
  static constexpr int sides = 2 * D;

  T volume, new_volume;
  std::array<T, sides> leaving;
  T loss{0};

  template <class IsClosed>
  RANKINE_FUNCTION Outflow(const SweepingCell<G, T>& cell, const IsClosed& is_closed_side)
      : volume(cell.volume()), new_volume(volume) {
    RANKINE_UNROLL
    for (int side = 0; side < sides; ++side) {
      const T swept = select(is_closed_side(side), T(0), cell.swept_volume(side));
      leaving[side] = greater(swept, T(0));
      new_volume = new_volume - swept;
      loss = loss + leaving[side];
    }
  }

  /// The share of its volume that the cell loses. It is infinite if the cell has inverted.
  RANKINE_FUNCTION T lost_share() const {
    const T infinity(std::numeric_limits<Real>::infinity());
    const T share =
        greater(loss * (T(1) / volume), select(T(4) * volume < new_volume, T(crushed_loss), T(0)));
    return select(volume > T(0) && new_volume < infinity, share, infinity);
  }

  /// Limits the fitted slopes of ρ and ρe at every side, and for the mean of what stays.
  RANKINE_FUNCTION void limit(Slopes<T, D, 2>& slopes, const SweepingCell<G, T>& cell,
                              const T& density) const {
    auto moment = Vector<T, D>::zero();
    RANKINE_UNROLL
    for (int side = 0; side < sides; ++side) {
      slopes.reach(cell.swept_offset(side));
      moment = madd(leaving[side], cell.swept_offset(side), moment);
    }
    slopes.reach(moment * (T(1) / (loss - volume)));
    // Beside a vacuum ρ could fall to nothing where ρe does not, and e would explode.
    slopes.bound_fall(0, T(0.5) * density);
    slopes.limit();
  }

  /// What leaves through a side, of a quantity that has this value and slope for each unit of
  /// volume.
  RANKINE_FUNCTION T flux(const SweepingCell<G, T>& cell, int side, const T& value,
                          const Vector<T, D>& slope) const {
    return leaving[side] * dot_add(slope, cell.swept_offset(side), value);
  }
};

/// Each edge along a cell's axis a carries a mass from its low end to its high end, so that every
/// corner keeps its share of the cell's mass. All of them carry the same, except in a ring.
template <Geometry G>
inline constexpr int edge_flux_count = G == Geometry::axisymmetric ? 4 : dimension_of<G>;

/// Which of those the edge carries that leaves the corner `axes` along an axis.
RANKINE_FUNCTION constexpr int edge_flux_of(Geometry geometry, int axes, int axis) {
  return geometry == Geometry::axisymmetric ? 2 * axis + (axes >> (1 - axis) & 1) : axis;
}

/// The share of the mass that crosses a side of a ring that goes to the side's corner `axes`.
template <class RadiusOf>
RANKINE_FUNCTION Real share_of_side(int side, unsigned axes, const RadiusOf& radius_of) {
  const Real own = radius_of(axes);
  const Real sum = own + radius_of(axes ^ (2U >> side / 2));
  return sum > 0 ? (own + sum) / (3 * sum) : Real(0.5);
}

/// Carries the mass that has entered through a side from that side's corners to all of the corners.
/// Only a ring asks for a corner's share of its mass, and for its `share_of_side`.
template <Geometry G, class T, class OfMass, class OfSide>
RANKINE_FUNCTION void spread_along_edges(int side, const T& gain, const OfMass& share_of_mass,
                                         const OfSide& share_of_gain,
                                         std::array<T, edge_flux_count<G>>& fluxes) {
  const int axis = side / 2;
  const T inward = side % 2 == 0 ? gain : -gain;
  if constexpr (G != Geometry::axisymmetric) {
    fluxes[axis] = madd(T(1.0 / corners_in<G>), inward, fluxes[axis]);
  } else {
    // Each edge along the axis takes what its far corner needs, but for an exchange between the two
    // rows of corners, which the edges across the axis share.
    const auto corner = [&](int along, int across) {
      return static_cast<unsigned>(along << axis | across << (1 - axis));
    };
    const T exchange = T(0.5) * (share_of_mass(corner(0, 1)) + share_of_mass(corner(1, 1)) -
                                 share_of_gain(corner(side % 2, 1)));
    RANKINE_UNROLL
    for (int across = 0; across < 2; ++across) {
      T& along_axis = fluxes[2 * axis + across];
      along_axis =
          madd(share_of_mass(corner(1 - side % 2, across)) + (across == 0 ? exchange : -exchange),
               inward, along_axis);
      T& across_axis = fluxes[2 * (1 - axis) + across];
      across_axis = madd(exchange, gain, across_axis);
    }
  }
}

}  // namespace rankine::remap
