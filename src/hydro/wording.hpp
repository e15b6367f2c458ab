// Phrases that several messages share.
#pragma once

#include <string>
#include <vector>

#include "mesh/mesh.hpp"

namespace rankine {

/// "did you mean 'x'?" if one of the names is close to `given`, and otherwise the list of them.
std::string suggestion(const std::string& given, const std::vector<std::string>& names);

/// A user's text for a message: all of it, or its start and "...".
std::string abridged(const std::string& text);

/// "(0.5, 1, 0)"
std::string describe(const Point& point);

/// "cell 17 at (0.5, 1, 0)"
std::string describe(const Mesh& mesh, Cell cell, const Point& centre);

}  // namespace rankine
