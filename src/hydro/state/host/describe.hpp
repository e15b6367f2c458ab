// How messages name a point or a cell.
#pragma once

#include <string>

#include "mesh/mesh.hpp"

namespace rankine {

/// Returns text such as "(0.5, 1, 0)".
std::string describe(const Point& point);

/// Returns text such as "cell 17 at (0.5, 1, 0)".
std::string describe(const Mesh& mesh, Cell cell, const Point& centre);

}  // namespace rankine
