// The faces through which material may enter an Eulerian mesh, and what is beyond each.
#pragma once

#include "hydro/boundary/host/drives.hpp"
#include "hydro/boundary/host/layout.hpp"
#include "hydro/boundary/open/wave.hpp"

namespace rankine {

/// An Eulerian mesh stays near its place, so a face is measured once, on the initial mesh.
struct OpenFace {
  Opening opening;
  Index index;  ///< Its index among the BoundaryLayout's faces.
  Cell cell;
  FaceNodes nodes;
  Corners cell_nodes;
  Real3 normal;
  Real area;
  /// For each corner, g·Δx from the cell's centre. Times the density, it is a hydrostatic pressure.
  std::array<Real, 4> heads;
  bool is_outside_known = true;  ///< It is not on a side whose initial state does not last.
};

struct StateOutside {
  int material;
  boundary::Matter matter;
  Real3 velocity;
  Real back_pressure = 0;

  /// A stream that is within a hundredth of a radian of a face runs along it.
  RANKINE_FUNCTION bool flows_in(const Real3& normal) const {
    return dot(velocity, normal) < Real(-0.01) * norm(velocity);
  }
  RANKINE_FUNCTION bool is_supersonic() const { return norm(velocity) > matter.sound_speed; }
};

/// In the order of the mesh's outer faces.
class OpenFaces {
 public:
  /// Collective.
  OpenFaces(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout);

  /// Sets the values that the deck gives, for a step. Throws if they are not a valid state.
  /// Collective.
  void evaluate(const Drives& drives, double time, double dt);

  std::vector<OpenFace> faces;
  std::vector<StateOutside> states;
  double diagonal = 0;  ///< That of the box round the whole mesh.
  bool vary_in_time = false;
  double longest_step =
      HUGE_VAL;  ///< The step that a cell allows once a given state has filled it.

 private:
  const Mesh& mesh_;
  const Problem& problem_;
  struct Site {
    int condition;
    Point position;    ///< Where the formulas are taken.
    double thickness;  ///< That of the face's cell.
  };
  std::vector<Site> sites_;
};

}  // namespace rankine
