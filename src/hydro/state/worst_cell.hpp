#pragma once

#include <limits>
#include <tuple>

#include "accel/real3.hpp"

namespace rankine {

/// A reducer that finds the cell to name in a message: the one with the highest score. Ties go to
/// the lowest id, so the message is the same on any number of ranks.
struct WorstCell {
  double score = -std::numeric_limits<double>::infinity();
  GlobalId cell_id = -1;
  Point position{0, 0, 0};
  int kind = 0;  ///< What is wrong with the cell. The caller defines the values.

  bool found() const { return cell_id >= 0; }

  void merge(const WorstCell& other) {
    const auto order = [](const WorstCell& s) {
      return std::tuple(s.found(), s.score, -s.cell_id, s.kind, s.position.x, s.position.y,
                        s.position.z);
    };
    if (order(other) > order(*this)) *this = other;
  }
};

}  // namespace rankine
