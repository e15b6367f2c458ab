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

  WallGaps(const Mesh& mesh, const State& state, const Problem& problem,
           const BoundaryLayout& layout);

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

  struct GapFace {
    FaceNodes corners;
    Cell cell;
    Real thickness, volume;  ///< Those of the cell in the initial mesh.
  };

  /// Both are zero for a gas. They are for a solid too, since it may leave the wall.
  struct Stiffness {
    Real modulus;  ///< ρc² at no pressure.
    Real energy;   ///< A gain of volume that brings this for each unit hardly changes the pressure.
  };

 private:
  Drifted after(Real time) const { return {state_.position.read(), state_.velocity.read(), time}; }
  void trade(const Drifted& from, const Drifted& to, Real per_time = 0) const;

  const State& state_;
  NumArray<GapFace> faces_;
  NumArray<Stiffness> stiffnesses_;  ///< One for each material.
  NumArray<Real> lent_;              ///< The energy that a cell must give back in the next trade.
  NumArray<double> energy_given_;
};

}  // namespace rankine
