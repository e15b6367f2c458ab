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
  Norm pressure;
  Norm velocity;
  for (Index c = 0; c < mesh.cells().size(); ++c) {
    const ExactState exact =
        solution.at(Mesh::mean_position(mesh.vertices(Cell{c}), snapshot.position), time);
    density.add(snapshot.volume[c], snapshot.density[c] - exact.density, exact.density);
    pressure.add(snapshot.volume[c], snapshot.pressure[c] - exact.pressure, exact.pressure);
  }
  for (Index n = 0; n < mesh.owned_node_count; ++n) {
    const Point exact = solution.at(vector_cast<double>(snapshot.position[n]), time).velocity;
    velocity.add(snapshot.node_mass[n], norm(vector_cast<double>(snapshot.velocity[n]) - exact),
                 norm(exact));
  }
  return {{"density_l1", density.relative(mesh.comm)},
          {"pressure_l1", pressure.relative(mesh.comm)},
          {"velocity_l1", velocity.relative(mesh.comm)}};
}

}  // namespace rankine
