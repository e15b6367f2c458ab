// A point of one face, which is mostly a node, and another face that it would enter.
#pragma once

#include "hydro/boundary/contact/foot.hpp"

namespace rankine::contact {

struct Pair {
  Face face;           ///< As in a Link.
  bool is_past_ridge;  ///< Whether that is on the far side of a ridge from the node's first pair.
  GlobalId key;        ///< That of the face, with the link's offset.
  /// The shape functions of the point's own face and of that one, where they meet.
  std::array<Real, 4> own_weights, weights;
  Real3 normal;
  Real3 direction;  ///< That of the impulse.
  Real depth, thickness;
  Real area;         ///< That which the point stands for.
  Real covered = 0;  ///< The part of a fluid's that lies on other faces.

  RANKINE_FUNCTION Real bare_share() const { return 1 - covered / area; }
};

/// A face's pairs. Each corner has three slots, which its node needs in the corner of a box. If
/// that leaves the last one free, it serves the edge from this corner to the next.
struct Pairs {
  static constexpr int per_corner = 3;
  static constexpr int most = 4 * per_corner;

  unsigned used;                      ///< It has a bit for each slot.
  std::array<std::uint8_t, 4> found;  ///< How many pairs each node has, whether used or not.
  std::array<Pair, most> slots;

  RANKINE_FUNCTION static int first_slot(int k) { return per_corner * k; }
  RANKINE_FUNCTION static int edge_slot(int k) { return first_slot(k + 1) - 1; }
  RANKINE_FUNCTION int end_slot(int k) const { return first_slot(k) + found[k]; }
  RANKINE_FUNCTION bool has(int slot) const { return (used >> slot & 1) != 0; }

  /// What a pair weighs at its own nodes. Those of one node weigh the same, or one would outweigh
  /// another in a direction in which it does not push.
  RANKINE_FUNCTION Real own_area(int slot) const {
    const int k = slot / per_corner;
    Real widest = slots[slot].area;
    for (int twin = first_slot(k); slot < end_slot(k) && twin < end_slot(k); ++twin) {
      if (has(twin)) widest = greater(slots[twin].area, widest);
    }
    return widest;
  }

  /// A node's later pairs add to its load only as far as their normals agree with an earlier one.
  RANKINE_FUNCTION Real added_area(int slot) const {
    const int k = slot / per_corner;
    Real agreement = -1;
    for (int twin = first_slot(k); slot < end_slot(k) && twin < slot; ++twin) {
      if (has(twin))
        agreement = greater(std::abs(dot(slots[twin].normal, slots[slot].normal)), agreement);
    }
    return own_area(slot) * std::abs(agreement);
  }

  /// A bit for each used pair whose other face has this key.
  RANKINE_FUNCTION unsigned naming(GlobalId key) const {
    unsigned bits = 0;
    for (int slot = 0; used >> slot != 0; ++slot) {
      if (has(slot) && slots[slot].key == key) bits |= 1U << slot;
    }
    return bits;
  }
};

/// The impulses of a face's pairs.
struct Sizes {
  std::array<Real, Pairs::most> whole;
  std::array<Real, 4> pressures;  ///< What each node of a fluid spreads on a unit of area.

  /// The part of an impulse that is not spread.
  RANKINE_FUNCTION Real at_point(int slot, const Pair& pair) const {
    return whole[slot] - pressures[slot / Pairs::per_corner] * pair.covered;
  }

  /// A node spreads the pressure that all of its pairs have in common.
  RANKINE_FUNCTION void find_pressures(const Pairs& pairs) {
    for (int k = 0; k < 4; ++k) {
      Real least = -1;
      for (int slot = Pairs::first_slot(k); slot < pairs.end_slot(k); ++slot) {
        const Real pressure = whole[slot] / pairs.slots[slot].area;
        if (pairs.slots[slot].covered > 0 && (least < 0 || pressure < least)) least = pressure;
      }
      pressures[k] = greater(least, Real(0));
    }
  }
};

/// The worst of a face's pairs, in the thicknesses of the cells.
struct Approach {
  Real rate;  ///< How fast a node nears its face, whether or not it gets there in this step.
  Real overlap;
  Real chord;        ///< How deep a fluid's face cuts into a curved body.
  bool is_cornered;  ///< Whether a fluid's node lies in a groove of another fluid.
};

struct CornerVelocity {
  FieldView<Face, const std::array<Real4, 4>> corners;
  RANKINE_FUNCTION Real3 operator()(Face face, int k) const { return corners[face][k].vector; }
};

/// The velocity of a pair's point, on the face `own`, against the other face. `at(face, k)` is that
/// of a corner.
template <class At>
RANKINE_FUNCTION Real3 relative_velocity(Face own, const Pair& pair, const At& at) {
  Real3 sum{};
  for (int k = 0; k < 4; ++k) {
    if (pair.own_weights[k] > 0) sum = madd(pair.own_weights[k], at(own, k), sum);
    if (pair.weights[k] > 0) sum = madd(-pair.weights[k], at(pair.face, k), sum);
  }
  return sum;
}

}  // namespace rankine::contact
