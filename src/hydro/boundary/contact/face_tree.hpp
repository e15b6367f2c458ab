// A bounding volume hierarchy that is built on the device. The faces are sorted along Morton's
// curve, and each box of a level holds eight consecutive ones of the level below.
#pragma once

#include "accel/num_array.hpp"
#include "hydro/boundary/contact/thresholds.hpp"
#include "mesh/search/bounds.hpp"

namespace rankine::contact {

/// Where some faces reach, and which ways they look. The directions let a search pass over a
/// face's neighbours on its own surface, which are most of those that are near it.
struct Extent {
  Bounds place, facing;

  RANKINE_FUNCTION void merge(const Extent& other) {
    place.merge(other.place);
    facing.merge(other.facing);
  }
  RANKINE_FUNCTION Extent moved(const Point& shift) const {
    return {{place.low + shift, place.high + shift}, facing};
  }
  RANKINE_FUNCTION bool may_meet(const Extent& other) const {
    if (!place.overlaps(other.place)) return false;
    double least_cosine = 0;
    RANKINE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const double low = facing.low[axis];
      const double high = facing.high[axis];
      least_cosine += lesser(lesser(low * other.facing.low[axis], low * other.facing.high[axis]),
                             lesser(high * other.facing.low[axis], high * other.facing.high[axis]));
    }
    return least_cosine < 0.99 * opposed;  // Round-off must not hide a pair.
  }
};

struct FaceTreeView {
  static constexpr Index fan = 8;

  ArrayView<const Extent> boxes;  ///< Level by level, from the leaves to the root.
  ArrayView<const Index> starts;  ///< The first box of each level, and then the number of boxes.
  ArrayView<const Index> faces;   ///< That of each leaf.

  /// Calls `visit(face)` for each face that may meet the extent.
  template <class Visit>
  RANKINE_FUNCTION void search(const Extent& extent, const Visit& visit) const {
    const Index top = starts.size() - 2;
    for (Index level = top, i = 0; level < top || i == 0;) {
      const Index box = starts[level] + i;
      if (box < starts[level + 1] && extent.may_meet(boxes[box])) {
        if (level > 0) {
          --level, i *= fan;
          continue;
        }
        visit(faces[i]);
      }
      for (++i; i % fan == 0 && level < top; ++level) i /= fan;
    }
  }
};

class FaceTree {
 public:
  explicit FaceTree(const Queue& queue);

  void build(const ArrayView<const Extent>& of_faces);
  FaceTreeView read() const { return {boxes_.read(), starts_.read(), faces_.read()}; }

  /// A few boxes that hold all of the faces.
  std::vector<Extent> outline() const;

 private:
  std::vector<Index> host_starts_{0, 0};
  NumArray<Index> starts_;
  NumArray<Extent> boxes_;
  NumArray<std::uint32_t> keys_;
  NumArray<Index> faces_;
};

}  // namespace rankine::contact
