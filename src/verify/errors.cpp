#include "verify/errors.hpp"

#include "accel/exact_sum.hpp"
#include "accel/system/host_loops.hpp"
#include "hydro/state/host_geometry.hpp"

namespace rankine {
namespace {

/// A reducer of several sums of magnitudes, each weighted by a volume or a mass.
template <std::size_t Count>
struct WeightedSums {
  std::array<ExactSum, Count> sums;
  ExactSum weights;

  void add(double weight, const std::array<double, Count>& values) {
    weights.add(weight);
    for (std::size_t i = 0; i < Count; ++i) sums[i].add(weight * std::abs(values[i]));
  }
  void merge(const WeightedSums& other) {
    weights.merge(other.weights);
    for (std::size_t i = 0; i < Count; ++i) sums[i].merge(other.sums[i]);
  }

  /// One sum over another. If the second is zero, it is the weighted mean of the first.
  double ratio(int error, int size) const {
    return sums[error].value() / (sums[size].value() > 0 ? sums[size] : weights).value();
  }
};

enum CellSum { density_error, density, disturbance, pressure_error, pressure };

}  // namespace

Errors measure_errors(const Mesh& mesh, const Snapshot& snapshot, const Solution& solution,
                      double time) {
  const auto add_cell = [&](Index c, WeightedSums<5>& sums) {
    const Point centre = cell_centre(mesh.dimension, mesh.corners[c],
                                     corner_points(mesh.corners[c], snapshot.position));
    const ExactState exact = solution.at(centre, time);
    sums.add(snapshot.volume[c], {snapshot.density[c] - exact.density, exact.density,
                                  exact.density - solution.at(centre, 0).density,
                                  snapshot.pressure[c] - exact.pressure, exact.pressure});
  };
  const auto add_node = [&](Index n, WeightedSums<2>& sums) {
    if (mesh.periodic.is_copy({n})) return;
    const Point exact = solution.at(vector_cast<double>(snapshot.position[n]), time).velocity;
    sums.add(snapshot.node_mass[n],
             {norm(vector_cast<double>(snapshot.velocity[n]) - exact), norm(exact)});
  };
  const auto cells = mesh.comm.all_reduce(
      reduce_on_host<WeightedSums<5>>("verify::cells", Blocks(mesh.cells().size()), add_cell));
  const auto nodes = mesh.comm.all_reduce(
      reduce_on_host<WeightedSums<2>>("verify::nodes", Blocks(mesh.owned_node_count), add_node));
  const bool disturbed = cells.sums[disturbance].value() > 0;
  return {{"density_l1", cells.ratio(density_error, density)},
          {"disturbance_l1", disturbed ? cells.ratio(density_error, disturbance) : 0},
          {"pressure_l1", cells.ratio(pressure_error, pressure)},
          {"velocity_l1", nodes.ratio(0, 1)}};
}

}  // namespace rankine
