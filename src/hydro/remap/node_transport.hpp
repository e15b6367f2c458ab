// What a remap does to one node. The mass that moves along an edge carries the velocity of its
// donor node, and the kinetic energy that this mixing removes becomes internal energy. An `edge`
// leads from the node to the other end, after the move.
#pragma once

#include "hydro/remap/slopes.hpp"

namespace rankine::remap {

/// The velocity round a node, halfway through its move.
template <class T, int D>
struct VelocityProfile {
  Vector<T, D> velocity;
  std::array<Vector<T, D>, D> slopes;  ///< The gradient of each component.

  /// The velocity at an offset from the node, relative to another. So a uniform flow stays exactly
  /// uniform.
  RANKINE_FUNCTION Vector<T, D> at(const Vector<T, D>& offset, const Vector<T, D>& frame) const {
    return Vector<T, D>::of(
        [&](int i) { return dot_add(slopes[i], offset, velocity[i] - frame[i]); });
  }
};

/// Limits a node's fitted slopes at the midpoint of every edge, and for the mean of what stays.
template <class T, int D>
class VelocityLimiter {
 public:
  using Offset = Vector<T, D>;

  RANKINE_FUNCTION VelocityLimiter(const Slopes<T, D, D>& fitted, const Offset& move, const T& mass)
      : slopes_(fitted), half_move_(move * T(0.5)), old_mass_(mass), staying_(mass) {
    RANKINE_UNROLL
    for (int i = 0; i < D; ++i) second_moment_[i] = Offset::zero();
  }

  RANKINE_FUNCTION void add_edge(const Offset& edge, const T& inward) {
    const Offset offset = madd(T(0.5), edge, half_move_);
    slopes_.reach(offset * select(dot(edge, edge) > T(0), T(1), T(0)));
    const T leaving = greater(-inward, T(0));
    staying_ = staying_ - leaving;
    first_moment_ = madd(leaving, offset, first_moment_);
    RANKINE_UNROLL
    for (int i = 0; i < D; ++i)
      second_moment_[i] = madd(leaving * offset[i], offset, second_moment_[i]);
  }

  RANKINE_FUNCTION VelocityProfile<T, D> profile(const Offset& velocity, const T& new_mass,
                                                 const T& thermal_energy) {
    const T per_staying = T(1) / select(staying_ > T(0), staying_, T(1));
    slopes_.reach(first_moment_ * -per_staying);
    slopes_.limit();

    // The slope fades once under a tenth of the node's mass stays, or its new mass is under a third
    // of the old, as where a heavy material leaves. It would magnify round-off in that rest.
    T scale = lesser(greater(lesser(T(10) * staying_, T(3) * new_mass) / old_mass_, T(0)), T(1));
    // A slope holds kinetic energy that the node did not have. It may take half of the thermal
    // energy.
    T twice_energy(0);
    RANKINE_UNROLL
    for (int i = 0; i < D; ++i) {
      const T momentum = dot(slopes_[i], first_moment_);
      twice_energy =
          dot_add(slopes_[i], Offset::of([&](int j) { return dot(second_moment_[j], slopes_[i]); }),
                  madd(momentum * per_staying, momentum, twice_energy));
    }
    if (const auto too_much = twice_energy > thermal_energy; any(too_much))
      scale = select(too_much, scale * root(thermal_energy / select(too_much, twice_energy, T(1))),
                     scale);

    VelocityProfile<T, D> found;
    RANKINE_UNROLL
    for (int i = 0; i < D; ++i) {
      found.velocity[i] = madd(scale, dot(slopes_[i], half_move_), velocity[i]);
      found.slopes[i] = scale * slopes_[i];
    }
    return found;
  }

 private:
  Slopes<T, D, D> slopes_;
  Offset half_move_;
  T old_mass_, staying_;
  // These are the moments of the mass that leaves.
  Offset first_moment_ = Offset::zero();
  std::array<Offset, D> second_moment_;
};

/// Adds up what crosses a node's edges, relative to its own velocity.
template <class T, int D>
struct Mixing {
  Vector<T, D> momentum = Vector<T, D>::zero();
  T twice_energy{0};
  T arriving{0};

  /// `donor` is the profile of the other end if mass comes in, and otherwise the node's own.
  RANKINE_FUNCTION void add_edge(const Vector<T, D>& edge, const T& inward,
                                 const VelocityProfile<T, D>& donor, const Vector<T, D>& own) {
    const Vector<T, D> carried = donor.at(edge * select(inward > T(0), T(-0.5), T(0.5)), own);
    arriving = arriving + greater(inward, T(0));
    momentum = madd(inward, carried, momentum);
    twice_energy = madd(inward, dot(carried, carried), twice_energy);
  }

  /// The kinetic energy that is lost, if the node's velocity changes by this much.
  RANKINE_FUNCTION T lost_energy(const Vector<T, D>& change) const {
    return T(0.5) * (twice_energy - dot(momentum, change));
  }
};

/// The heat that a node gives to its corners. A gain is shared by mass, and is the first number,
/// per unit mass. A loss is taken by thermal energy, so that none turns negative, and is the second
/// number, per unit thermal energy. Only `kept` of the lost energy stays in the mesh.
template <class T>
RANKINE_FUNCTION std::array<T, 2> node_heat(const T& lost, const T& kept, const T& per_mass,
                                            const T& thermal_energy) {
  const auto cools = lost < T(0) && -kept < thermal_energy;
  return {
      select(cools, T(0), lost * per_mass),
      select(cools, select(cools, kept, per_mass) / select(cools, thermal_energy, per_mass), T(0))};
}

}  // namespace rankine::remap
