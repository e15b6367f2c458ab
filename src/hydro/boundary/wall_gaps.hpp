#pragma once

#include "hydro/boundary/host/walls.hpp"
#include "hydro/state/state.hpp"

namespace rankine {

/// The faces of a curved wall are chords, so they sweep a little volume as their nodes slide, and
/// so do those at a rounded corner. No material crosses them, and a liquid would answer with a
/// pressure far above that of a slow flow. So the gap between the faces and the wall holds the
/// liquid's energy of stiffness, and trades it with the cell. That leaves the pressure as it was.
class WallGaps {
 public:
  /// Whether the problem has a liquid, and walls that sweep.
  static bool are_needed(const Problem& problem, const DrawnWalls& walls);

  WallGaps(const Queue& queue, const Mesh& mesh, const Problem& problem,
           const BoundaryLayout& layout);

  /// Trades for a move of the nodes of a flushed state. If the forces are to be found at its end,
  /// `per_time` is one over the time that it takes.
  void trade(const State& state, const Positions& from, const Positions& to,
             Real per_time = 0) const;

  /// The energy that the gap of each face has given to its cell.
  const NumArray<double>& energy_given() const { return energy_given_; }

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
  NumArray<GapFace> faces_;
  NumArray<Stiffness> stiffnesses_;  ///< One for each material.
  NumArray<Real> lent_;              ///< The energy that a cell must give back in the next trade.
  NumArray<double> energy_given_;
};

}  // namespace rankine
