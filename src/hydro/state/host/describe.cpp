#include "hydro/state/host/describe.hpp"

#include <fmt/format.h>

namespace rankine {

std::string describe(const Point& point) {
  return fmt::format("({:.6g}, {:.6g}, {:.6g})", point.x, point.y, point.z);
}

std::string describe(const Mesh& mesh, Cell cell, const Point& centre) {
  return fmt::format("cell {} at {}", mesh.cell_ids[cell.index], describe(centre));
}

}  // namespace rankine
