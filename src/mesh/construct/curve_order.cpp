#include "mesh/construct/curve_order.hpp"

#include <cmath>

#include "accel/exact_sum.hpp"
#include "accel/system/host_loops.hpp"
#include "comm/route.hpp"
#include "mesh/construct/hilbert.hpp"
#include "mesh/search/bounds.hpp"

namespace rankine {
namespace {

/// A reducer of the bounds of all cells, and of the sum of their widths along each axis.
struct CellExtents {
  Bounds bounds;
  std::array<ExactSum, 3> widths;

  void merge(const CellExtents& other) {
    bounds.merge(other.bounds);
    for (int axis = 0; axis < 3; ++axis) widths[axis].merge(other.widths[axis]);
  }
};

/// Maps the mesh onto the curve's lattice. Along each axis, a power of two of lattice steps spans
/// the mean cell, so that where cells come in rows, the curve's cubes hold whole cells.
class Lattice {
 public:
  Lattice(int dimension, const CellExtents& extents, GlobalId cells) : low_(extents.bounds.low) {
    double longest = 1;
    for (int axis = 0; axis < dimension; ++axis) {
      const double mean_width = extents.widths[axis].value() / static_cast<double>(cells);
      cells_per_length_[axis] = mean_width > 0 ? 1 / mean_width : 0;
      longest =
          greater((extents.bounds.high[axis] - low_[axis]) * cells_per_length_[axis], longest);
    }
    // The half step keeps round-off from choosing between two magnifications.
    magnification_ = std::ldexp(1.0, HilbertCurve::levels - 1 - std::ilogb(longest + 0.5));
  }

  std::uint32_t coordinate(const Point& point, int axis) const {
    constexpr double last = (1 << HilbertCurve::levels) - 1;
    return static_cast<std::uint32_t>(
        lesser((point[axis] - low_[axis]) * cells_per_length_[axis] * magnification_, last));
  }

 private:
  Point low_;
  Point cells_per_length_{0, 0, 0};
  double magnification_;
};

}  // namespace

HostArray<CurveKey> curve_keys(const Communicator& comm, const Slab& slab) {
  if (slab.ordering != Ordering::hilbert) {
    return tabulate_on_host("mesh::curve", slab.cells.size(), [&](Index c) {
      const GlobalId id = slab.cells[c].id;
      const std::uint64_t scattered = mix_bits(id) >> (64 - slab.dimension * HilbertCurve::levels);
      return CurveKey{slab.ordering == Ordering::random ? scattered : 0, id};
    });
  }
  HostArray<Point> middles(slab.cells.size());
  const auto extents = reduce_on_host<CellExtents>(
      "mesh::extents", Blocks(middles.size()), [&](Index c, CellExtents& all) {
        Bounds cell;
        for (const Node node : slab.cells[c].corners) cell.add(slab.nodes[node.index].position);
        all.bounds.merge(cell);
        for (int axis = 0; axis < 3; ++axis) all.widths[axis].add(cell.high[axis] - cell.low[axis]);
        middles[c] = cell.centre();
      });
  const Lattice lattice(slab.dimension, comm.all_reduce(extents), comm.sum(std::ssize(middles)));
  const HilbertCurve curve(slab.dimension);
  return tabulate_on_host("mesh::curve", middles.size(), [&](Index c) {
    const auto along = [&](int axis) { return lattice.coordinate(middles[c], axis); };
    return CurveKey{curve.distance({along(0), along(1), along(2)}), slab.cells[c].id};
  });
}

// The first 32 bits of the distance tell most cells apart, so only those take the full sort.
HostArray<Index> curve_order(int dimension, std::span<const CurveKey> keys) {
  const int shift = dimension * HilbertCurve::levels - 32;
  auto prefixes = tabulate_on_host("mesh::sort", keys.size(), [&](Index c) {
    return static_cast<std::uint32_t>(keys[c].distance >> shift);
  });
  HostArray<Index> order = sort_keys("mesh::sort", prefixes);
  for_each_on_host("mesh::sort_ties", Blocks(keys.size()), [&](Index first) {
    if (first > 0 && prefixes[first - 1] == prefixes[first]) return;
    Index end = first + 1;
    while (end < std::ssize(keys) && prefixes[end] == prefixes[first]) ++end;
    if (end == first + 1) return;
    std::ranges::sort(order.begin() + first, order.begin() + end, {},
                      [&](Index c) { return keys[c]; });
  });
  return order;
}

}  // namespace rankine
