// Which walls let a solid go. The others hold it, as a plane of symmetry does.
#pragma once

#include <string>

#include "hydro/boundary/host/layout.hpp"

namespace rankine {

struct Separation {
  /// `face_walls` labels each of the layout's faces by its connected smooth wall. Collective.
  Separation(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout,
             const std::vector<GlobalId>& face_walls);

  /// Whether the node may leave its smooth wall of that number. It may not if a fluid touches that
  /// wall there, or if a velocity condition drives it.
  bool lets_go(const BoundaryLayout& layout, Node node, int wall) const;

  /// For the log, what each of the deck's walls does with the solid.
  std::vector<std::string> notes;

 private:
  std::vector<std::uint8_t> at_terms_;  ///< It is empty if the problem has no solid.
};

}  // namespace rankine
