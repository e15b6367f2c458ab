#pragma once

#include <vector>

#include "accel/real3.hpp"
#include "io/gmsh/scanner.hpp"

namespace rankine {

/// Reads a $Periodic section, and returns its maps. One that is not a translation is infinite.
std::vector<Point> read_translations(GmshScanner& in, int version);

}  // namespace rankine
