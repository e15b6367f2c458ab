#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "hydro/host_state.hpp"
#include "mesh/assembly_plan.hpp"

namespace rankine {

/// An outer face that is not free.
struct BoundaryFace {
  std::array<Node, 4> corners;
  int condition;
};

/// A corner of such a face. It is one term of the boundary's assembly.
struct BoundaryTerm {
  int condition;
  BoundaryCondition::Type type;
  int wall;  ///< Which of its node's smooth walls it is part of, or -1.
};

/// Which condition acts where. Needs no GPU.
struct BoundaryLayout {
  /// Throws if an outer face has no condition. Collective.
  BoundaryLayout(const Mesh& mesh, const Problem& problem, const std::vector<Real>& cell_mass);

  std::vector<BoundaryFace> faces;
  AssemblyPlan plan;  ///< Each face has two terms in 2D, and four in 3D.
  std::vector<BoundaryTerm> terms;
  std::vector<Node> nodes;  ///< Those with a term.

  /// Whether face areas must follow the nodes: under a pressure, or on a curved wall.
  bool areas_change = false;
  /// Over the cells behind pressure and velocity faces, at the start.
  double thinnest = 0;
  double least_density = 0;

 private:
  BoundaryLayout(const Mesh& mesh, const Problem& problem, const std::vector<Real>& cell_mass,
                 const std::vector<int>& conditions);
};

}  // namespace rankine
