#include "hydro/packages/shear_watch.hpp"

#include "accel/profile.hpp"
#include "accel/reduce.hpp"
#include "hydro/contact/positions.hpp"

namespace rankine {
namespace shear {

/// The means of a cell's edges along each of its axes, as rows. In 2D the third is a unit vector.
template <class PositionOf>
RANKINE_FUNCTION Matrix3<double> axes_of(int dimension, const Corners& corners,
                                         const PositionOf& position_of) {
  Matrix3<double> axes{{0, 0, 0}, {0, 0, 0}, {0, 0, dimension == 2 ? 1.0 : 0.0}};
  const std::size_t count = dimension == 2 ? 4 : 8;
  for (std::size_t k = 0; k < count; ++k) {
    const Point share = (2.0 / static_cast<double>(count)) * position_of(corners[k]);
    axes.x += (by_axes(k) & 1) != 0 ? share : -share;
    axes.y += (by_axes(k) & 2) != 0 ? share : -share;
    if (dimension == 3) axes.z += (by_axes(k) & 4) != 0 ? share : -share;
  }
  return axes;
}

/// A compression stretches a cell without turning it, and a rotation turns it without stretching
/// it. This finds a cell that has done as much of both as in a simple shear of 4.
struct FindSliver {
  int dimension;
  contact::Positions x;
  const ShearWatch::Sample* samples;

  RANKINE_FUNCTION void operator()(Index i, Max<int>& found) const {
    const Matrix3<double> a =
        samples[i].initial_inverse * axes_of(dimension, samples[i].corners, x);
    const double unit_rows = 3 - dimension;
    const auto size = [&](const Matrix3<double>& m) {
      return root(dot(m.x, m.x) + dot(m.y, m.y) + dot(m.z, m.z) - unit_rows);
    };
    const double turn = norm(Point{a.y.z - a.z.y, a.z.x - a.x.z, a.x.y - a.y.x});
    const bool turned = dimension * turn > 4 * (trace(a) - unit_rows);
    found.add(turned && size(a) * size(inverse(a)) > 16 + dimension ? 1 : 0);
  }
};

/// The choice follows from the cells' ids, so that it is the same on any number of ranks.
std::vector<ShearWatch::Sample> choose_samples(const Mesh& mesh) {
  constexpr double wanted = 1024;
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  const double share = wanted / static_cast<double>(mesh.global_cells);
  std::vector<ShearWatch::Sample> samples;
  for (Index c = 0; c < mesh.cells().size(); ++c) {
    const std::uint64_t scattered = static_cast<std::uint64_t>(mesh.cell_ids[c]) * golden_ratio;
    if (static_cast<double>(scattered) * 0x1p-64 > share) continue;
    const Matrix3<double> axes = axes_of(mesh.dimension, mesh.corners[c],
                                         [&](Node node) { return mesh.positions[node.index]; });
    samples.push_back({mesh.corners[c], inverse(axes)});
  }
  return samples;
}

}  // namespace shear

ShearWatch::ShearWatch(const Mesh& mesh, const State& state)
    : comm_(mesh.comm),
      dimension_(mesh.dimension),
      state_(state),
      samples_(state.queue, "shear::samples", shear::choose_samples(mesh)) {
  // A GPU loads a kernel at its first launch, which would otherwise hold up the loop.
  finds_slivers(0);
}

bool ShearWatch::finds_slivers(Real pending_drift) const {
  const Stage stage(state_.queue, "shear::slivers", samples_.bytes());
  const shear::FindSliver find{dimension_,
                               {state_.position.read(), state_.velocity.read(), pending_drift, 0},
                               samples_.data()};
  const auto found = reduce<Max<int>>(state_.queue, "shear::slivers", Range(samples_.size()), find);
  return comm_.all_reduce(found).value() > 0;
}

}  // namespace rankine
