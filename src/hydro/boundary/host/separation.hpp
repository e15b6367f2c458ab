// Which walls let a solid go. The others hold it, as a plane of symmetry does.
#pragma once

#include <algorithm>
#include <string>

#include "hydro/boundary/host/layout.hpp"

namespace rankine {

/// A flat wall that lets a solid go, and on whose plane the whole mesh stands. Any outer node may
/// meet it, as the round of a ball or the side of a mushrooming bar does. A wall is no floor if
/// other faces start in its plane, since it is then meant as a peg or a punch.
struct Floor {
  Point origin, normal;
  double tolerance;

  double height_of(const Point& point) const { return dot(origin - point, normal); }
  bool has(const FacePoints& face) const {
    return std::ranges::all_of(face, [&](const Point& p) { return height_of(p) <= tolerance; });
  }
};

struct Separation {
  /// `face_walls` labels each of the layout's faces by its connected smooth wall. Collective.
  Separation(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout,
             const std::vector<GlobalId>& face_walls);

  /// Whether the node may leave its smooth wall of that number. It may not if a fluid touches that
  /// wall there, or if a velocity condition drives it.
  bool lets_go(const BoundaryLayout& layout, Node node, int wall) const;
  static bool is_driven(const BoundaryLayout& layout, Node node);

  /// For the log, what each of the deck's walls does with the solid.
  std::vector<std::string> notes;
  std::vector<Floor> floors;

 private:
  std::vector<std::uint8_t> at_terms_;  ///< It is empty if the problem has no solid.
};

}  // namespace rankine
