#include "mesh/construct/hilbert.hpp"

#include <bit>

namespace rankine {

// An orientation is the corner at which the curve enters a cube and the axis along which it
// leaves. Within the cube it visits the octants in the order of a Gray code.
HilbertCurve::HilbertCurve(int dimension) : dimension_(dimension), steps_(24) {
  std::array<std::array<Step, 8>, 24> octant_steps{};
  const unsigned axes = dimension;
  const unsigned octants = 1U << axes;
  const auto gray = [](unsigned i) { return i ^ i >> 1; };
  for (unsigned entry = 0; entry < octants; ++entry) {
    for (unsigned axis = 0; axis < axes; ++axis) {
      const auto oriented = [&](unsigned bits) {
        return entry ^ ((bits << (axis + 1) | bits >> (axes - axis - 1)) & (octants - 1));
      };
      for (unsigned visit = 0; visit < octants; ++visit) {
        const unsigned inner_entry = visit == 0 ? 0 : gray((visit - 1) / 2 * 2);
        const unsigned inner_axis = visit == 0 ? 0 : std::countr_one((visit - 1) | 1);
        const unsigned orientation = oriented(inner_entry) * axes + (axis + inner_axis + 1) % axes;
        octant_steps[entry * axes + axis][oriented(gray(visit))] = {
            static_cast<std::uint16_t>(visit), static_cast<std::uint16_t>(orientation)};
      }
    }
  }
  for (std::size_t orientation = 0; orientation < steps_.size(); ++orientation) {
    for (unsigned subcube = 0; subcube < 512; ++subcube) {
      Step& step = steps_[orientation][subcube] = {0, static_cast<std::uint16_t>(orientation)};
      for (int level = levels_at_once - 1; level >= 0; --level) {
        const auto bit = [&](int axis) { return (subcube >> (3 * axis + level) & 1) << axis; };
        const Step inner = octant_steps[step.orientation][bit(0) | bit(1) | bit(2)];
        step = {static_cast<std::uint16_t>(step.visit << axes | inner.visit), inner.orientation};
      }
    }
  }
}

}  // namespace rankine
