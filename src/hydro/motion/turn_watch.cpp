#include "hydro/motion/turn_watch.hpp"

#include <numbers>

#include "accel/reduce.hpp"
#include "hydro/modes.hpp"
#include "hydro/motion/thresholds.hpp"

namespace rankine::motion {

/// A cell's tangents at its centre, as rows. In 2D the third is a unit vector.
template <class PositionOf>
RANKINE_FUNCTION Matrix3<double> axes_of(int dimension, const Corners& corners,
                                         const PositionOf& position_of) {
  CornerVectors<double, max_corners> points;
  for (int k = 0; k < max_corners; ++k) points[k] = position_of(corners[k]);
  const auto x = to_modes(points);
  return {x[1], x[2], dimension == 2 ? Point{0, 0, 1} : x[4]};
}

namespace {

/// The choice follows from the cells' ids, so that it is the same on any number of ranks.
std::vector<TurnWatch::Sample> choose_samples(const Mesh& mesh) {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  const double share = sampled_cells / static_cast<double>(mesh.global_cells);
  std::vector<TurnWatch::Sample> samples;
  for (Index c = 0; c < mesh.cells().size(); ++c) {
    const std::uint64_t scattered = static_cast<std::uint64_t>(mesh.cell_ids[c]) * golden_ratio;
    if (static_cast<double>(scattered) * 0x1p-64 > share) continue;
    const Matrix3<double> axes = axes_of(mesh.dimension, mesh.corners[c],
                                         [&](Node node) { return mesh.positions[node.index]; });
    samples.push_back({mesh.corners[c], inverse(axes)});
  }
  return samples;
}

/// No cell needs to score more than the highest threshold.
std::vector<double> scoring_cosines() {
  std::vector<double> cosines(score_to_return);
  for (int k = 0; k < score_to_return; ++k)
    cosines[k] = std::cos(scoring_turn * std::numbers::pi / 180 * std::cbrt(k + 1));
  return cosines;
}

}  // namespace

TurnWatch::TurnWatch(const Queue& queue, const Mesh& mesh, const Positions& x)
    : comm_(mesh.comm),
      dimension_(mesh.dimension),
      samples_(queue, "motion::samples", choose_samples(mesh)),
      cosines_(queue, "motion::cosines", scoring_cosines()) {
  // A GPU loads a kernel at its first launch, which would otherwise hold up the loop.
  score(x);
}

// With A = ∂x/∂x₀, a cell's turn is θ = atan2(|curl|, 2 tr A/d), where curl is the axial vector of
// A − Aᵀ. Cosines are compared, since a GPU rounds an arc tangent in its own way.
GlobalId TurnWatch::score(const Positions& x) const {
  const Stage stage(samples_.queue(), "motion::turns", samples_.bytes());
  const int dimension = dimension_;
  const auto cosines = cosines_.read();
  const auto own = reduce<Sum<int>>(
      samples_.queue(), "motion::turns", samples_.read(),
      KOKKOS_LAMBDA(Sample sample, Sum<int> & total) {
        const Matrix3<double> a = sample.initial_inverse * axes_of(dimension, sample.corners, x);
        const double unit_rows = 3 - dimension;
        const auto size = [&](const Matrix3<double>& m) {
          return root(dot(m.x, m.x) + dot(m.y, m.y) + dot(m.z, m.z) - unit_rows);
        };
        if (size(a) * size(inverse(a)) < dimension + rigid_distortion) return;
        const Point curl{a.y.z - a.z.y, a.z.x - a.x.z, a.x.y - a.y.x};
        const double along = 2 * (trace(a) - unit_rows) / dimension;
        const double cosine = along / root(along * along + dot(curl, curl));
        for (Index k = 0; k < cosines.size() && cosine <= cosines[k]; ++k) total.add(1);
      });
  return comm_.sum(own.value());
}

}  // namespace rankine::motion
