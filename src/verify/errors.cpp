#include "verify/errors.hpp"

#include "accel/exact_sum.hpp"

namespace rankine {
namespace {

class Norm {
 public:
  void add(double weight, double error, double size) {
    error_.add(weight * std::abs(error));
    size_.add(weight * std::abs(size));
    weight_.add(weight);
  }

  bool has_size(const Communicator& comm) const { return comm.all_reduce(size_).value() > 0; }

  double relative(const Communicator& comm) const {
    const double size = comm.all_reduce(size_).value();
    const double weight = comm.all_reduce(weight_).value();
    return comm.all_reduce(error_).value() / (size > 0 ? size : weight);
  }

 private:
  ExactSum error_, size_, weight_;
};

}  // namespace

Errors measure_errors(const Mesh& mesh, const Snapshot& snapshot, const Solution& solution,
                      double time) {
  Norm density;
  Norm disturbance;
  Norm pressure;
  Norm velocity;
  for (Index c = 0; c < mesh.cells().size(); ++c) {
    const Point centre = Mesh::mean_position(mesh.vertices(Cell{c}), snapshot.position);
    const ExactState exact = solution.at(centre, time);
    disturbance.add(snapshot.volume[c], snapshot.density[c] - exact.density,
                    exact.density - solution.at(centre, 0).density);
    density.add(snapshot.volume[c], snapshot.density[c] - exact.density, exact.density);
    pressure.add(snapshot.volume[c], snapshot.pressure[c] - exact.pressure, exact.pressure);
  }
  for (Index n = 0; n < mesh.owned_node_count; ++n) {
    const Point exact = solution.at(vector_cast<double>(snapshot.position[n]), time).velocity;
    velocity.add(snapshot.node_mass[n], norm(vector_cast<double>(snapshot.velocity[n]) - exact),
                 norm(exact));
  }
  return {{"density_l1", density.relative(mesh.comm)},
          {"disturbance_l1", disturbance.has_size(mesh.comm) ? disturbance.relative(mesh.comm) : 0},
          {"pressure_l1", pressure.relative(mesh.comm)},
          {"velocity_l1", velocity.relative(mesh.comm)}};
}

}  // namespace rankine
