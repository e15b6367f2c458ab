// The open faces, other than inflows, grouped into sides. A side is connected, and has no edge that
// is sharper than the feature angle.
#pragma once

#include "hydro/boundary/host/open_faces.hpp"

namespace rankine {

struct OpenSide {
  bool is_duct;  ///< Whether it is the end of a duct: it is flat, and meets no other side.
  /// Whether its initial state lasts. It does not if the flow carries differences along the side,
  /// as it carries the slip lines of a Riemann problem in two dimensions.
  bool lasts;
};

struct OpenSideList {
  /// The faces must still have their initial states. Collective.
  OpenSideList(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout,
               const OpenFaces& open);

  std::vector<OpenSide> sides;  ///< Those of the whole mesh.
  std::vector<int> of_face;     ///< Each open face's index into them, or -1 for an inflow.
};

}  // namespace rankine
