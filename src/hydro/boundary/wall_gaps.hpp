#pragma once

#include "hydro/boundary/host/walls.hpp"
#include "hydro/state/state.hpp"

namespace rankine {

/// The faces of a curved wall are chords, so they sweep a little volume as their nodes slide, and
/// so do those at a rounded corner. No material crosses them, and a liquid would answer with a
/// pressure far above that of a slow flow. So the gap between the faces and the wall holds the
/// liquid's energy of stiffness, and trades it with the cell. That leaves the pressure as it was.
///
/// Every method needs a flushed state.
class WallGaps {
 public:
  /// Whether the problem has a liquid, and walls that sweep.
  static bool are_needed(const Problem& problem, const DrawnWalls& walls);

  WallGaps(const State& state, const Problem& problem, const BoundaryLayout& layout);

  /// Call the first before a step, and the second after it.
  void trade_for_first_half(Real dt) const;
  void trade_for_second_half(Real dt) const;
  /// Call this before a remap moves the nodes to the target.
  void trade_for_move(const FieldView<Node, const Real3>& target) const;

  /// The energy that the gap of each face has given to its cell.
  const NumArray<double>& energy_given() const { return energy_given_; }

  /// The nodes' positions after they have moved at their velocities for some time.
  struct Drifted {
    FieldView<Node, const Real3> position, velocity;
    Real time;

    RANKINE_FUNCTION Real3 operator[](Node node) const {
      return madd(time, velocity[node], position[node]);
    }
  };

 private:
  Drifted after(Real time) const { return {state_.position.read(), state_.velocity.read(), time}; }
  void trade(const Drifted& from, const Drifted& to) const;

  const State& state_;
  NumArray<BoundaryFace> faces_;
  NumArray<Real> stiff_energies_;  ///< For each material, in a unit of volume.
  NumArray<double> energy_given_;
};

}  // namespace rankine
