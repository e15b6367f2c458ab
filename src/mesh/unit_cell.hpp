#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "accel/real3x3.hpp"

namespace rankine {

/// The points that are within half of each periodic translation of a centre. Every point has an
/// image among them. With no translations, it is all of space.
struct UnitCell {
  UnitCell() = default;
  UnitCell(const std::vector<Point>& periods, const Point& middle) : centre(middle) {
    Matrix3<double> unused = Matrix3<double>::diagonal(1);
    const std::array rows{&Matrix3<double>::x, &Matrix3<double>::y, &Matrix3<double>::z};
    for (std::size_t t = 0; t < periods.size(); ++t) {
      translations.*rows[t] = periods[t];
      unused.*rows[t] = {};
    }
    counters = inverse(translations * transpose(translations) + unused) * translations;
  }

  /// How many of each translation lead from the centre to the point.
  RANKINE_FUNCTION Point coordinates(const Point& point) const {
    return counters * (point - centre);
  }

  /// The sum of translations that takes the point into this cell.
  RANKINE_FUNCTION Point shift_into(const Point& point) const {
    const Point counts = -coordinates(point);
    return Point{std::rint(counts.x), std::rint(counts.y), std::rint(counts.z)} * translations;
  }

  Point centre{};
  /// The rows are the translations, and the vectors that count them in a displacement.
  Matrix3<double> translations{}, counters{};
};

}  // namespace rankine
