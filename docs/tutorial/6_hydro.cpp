// A whole Lagrangian hydro code: Sod's shock tube on quadrilaterals, on any ranks and back end.
#include <cstdio>
#include <fstream>

#include "accel/exact_sum.hpp"
#include "accel/reduce.hpp"
#include "comm/session.hpp"
#include "mesh/box.hpp"
#include "mesh/topology.hpp"

using namespace rankine;

constexpr double adiabatic_index = 1.4;
constexpr double viscosity = 1;  ///< A factor on the artificial viscosity.
constexpr double height = 0.02;
constexpr double end_time = 0.2;

/// The shape of the mesh, as a kernel sees it.
struct Geometry {
  ConnectivityView<Cell, Node> nodes;
  FieldView<Node, const Point> x;

  /// The gradient of the cell's area with respect to the position of corner k. A pressure p exerts
  /// a force of p times this vector on that corner.
  RANKINE_FUNCTION Point normal(Cell cell, int k) const {
    const Point across = x[nodes[cell][(k + 1) % 4]] - x[nodes[cell][(k + 3) % 4]];
    return {across.y / 2, -across.x / 2, 0};
  }
  /// How fast the area grows, if the nodes move at u.
  template <class Velocities>
  RANKINE_FUNCTION double growth(Cell cell, const Velocities& u) const {
    double sum = 0;
    for (int k = 0; k < 4; ++k) sum += dot(normal(cell, k), u[nodes[cell][k]]);
    return sum;
  }
  RANKINE_FUNCTION double area(Cell cell) const { return growth(cell, x) / 2; }
};

/// Writes the position and the density of each cell.
void write_profile(const Queue& queue, const Mesh& mesh, const Geometry& shape,
                   const Field<Cell, double>& mass) {
  const Field<Cell, Point> rows(queue, "rows", mesh.cells());
  const auto row = rows.write();
  const auto m = mass.read();
  for_each(
      queue, "profile", mesh.cells(), KOKKOS_LAMBDA(Cell c) {
        for (const Node n : shape.nodes[c]) row[c].x += shape.x[n].x / 4;
        row[c].y = m[c] / shape.area(c);
      });
  std::ofstream file("profile.csv");
  for (const Point& values : rows.to_host()) file << values.x << ',' << values.y << '\n';
}

int main() {
  const Session session;
  const Queue queue;
  const Communicator comm = Communicator::world();
  const Mesh mesh(comm, box_slab(comm, {2, {200, 4, 1}, {0, 0, 0}, {1, height, 0}}));
  Topology topology(queue, mesh);
  const auto cells = topology.all<Cell>();  // Ghosts too: they repeat their owners' arithmetic.
  const auto nodes = topology.all<Node>();
  const auto node_cells = topology.connectivity<Node, Cell>();

  const Field<Node, Point> position = topology.positions();
  const Field<Node, Point> velocity(queue, "velocity", nodes);
  const Field<Node, Point> mean_velocity(queue, "mean_velocity", nodes);
  const Field<Cell, double> mass(queue, "mass", cells);
  const Field<Cell, double> energy(queue, "energy", cells);
  const Field<Cell, double> stress(queue, "stress", cells);
  const Geometry shape{topology.connectivity<Cell, Node>(), position.read()};
  const auto x = position.write();
  const auto u = velocity.write();
  const auto mean_u = mean_velocity.write();
  const auto m = mass.write();
  const auto e = energy.write();
  const auto p = stress.write();

  const Group<Node> ends(
      queue, "ends", nodes, KOKKOS_LAMBDA(Node n) { return x[n].x == 0 || x[n].x == 1; });
  const Group<Node> sides(
      queue, "sides", nodes, KOKKOS_LAMBDA(Node n) { return x[n].y == 0 || x[n].y == height; });

  for_each(
      queue, "initial", cells, KOKKOS_LAMBDA(Cell c) {
        const bool left = x[shape.nodes[c][0]].x < 0.499;
        m[c] = (left ? 1 : 0.125) * shape.area(c);
        e[c] = left ? 2.5 : 2;
      });

  const auto total_energy = KOKKOS_LAMBDA(Cell c, ExactSum & sum) {
    sum.add(m[c] * e[c]);
    for (const Node n : shape.nodes[c]) sum.add(m[c] / 4 * dot(u[n], u[n]) / 2);
  };
  const double first =
      comm.all_reduce(reduce<ExactSum>(queue, "energy", mesh.cells(), total_energy)).value();

  int cycle = 0;
  double last_dt = 0;
  for (double time = 0; time < end_time; ++cycle) {
    // 1. Find each cell's pressure, with an artificial viscosity in compression, and its time step.
    const auto limit = reduce<Min<double>>(
        queue, "stress", cells, KOKKOS_LAMBDA(Cell c, Min<double> & step) {
          const double area = shape.area(c);
          const double density = m[c] / area;
          const double p_over_rho = (adiabatic_index - 1) * greater(e[c], 0.0);
          const double sound = root(adiabatic_index * p_over_rho);
          const double width = area / root(dot(shape.normal(c, 0), shape.normal(c, 0)) * 2);
          const double compression = -shape.growth(c, u) / area;
          const double jump = greater(compression * width, 0.0);
          // The pressure is predicted for the middle of the step, or sound waves would grow.
          const double rise = sound * sound * compression * last_dt / 2;
          p[c] = density * (p_over_rho + rise + viscosity * jump * (jump + 0.5 * sound));
          step.add(0.25 * width / (sound + 2 * jump));
        });
    const double dt = lesser(comm.all_reduce(limit).value(), end_time - time);

    // 2. Each node gathers the forces of its cells, and is accelerated for half a step.
    for_each(
        queue, "accelerate", mesh.owned_nodes(), KOKKOS_LAMBDA(Node n) {
          Point force{};
          double node_mass = 0;
          for (const Cell c : node_cells[n]) {
            node_mass += m[c] / 4;
            for (int k = 0; k < 4; ++k) {
              if (shape.nodes[c][k] == n) force += p[c] * shape.normal(c, k);
            }
          }
          mean_u[n] = u[n] + dt / 2 / node_mass * force;
        });
    topology.synchronize(mean_velocity);

    // 3. At the walls, set the normal velocity to zero.
    for_each(
        queue, "ends", ends.items(), KOKKOS_LAMBDA(Node n) { mean_u[n].x = 0; });
    for_each(
        queue, "sides", sides.items(), KOKKOS_LAMBDA(Node n) { mean_u[n].y = 0; });

    // 4. Update the internal energy by the work of the same forces, which conserves total energy.
    for_each(
        queue, "work", cells,
        KOKKOS_LAMBDA(Cell c) { e[c] -= dt * p[c] * shape.growth(c, mean_u) / m[c]; });

    // 5. The nodes move.
    for_each(
        queue, "move", nodes, KOKKOS_LAMBDA(Node n) {
          x[n] += dt * mean_u[n];
          u[n] = 2.0 * mean_u[n] - u[n];
        });
    time = dt < end_time - time ? time + dt : end_time;
    last_dt = dt;
  }

  const double last =
      comm.all_reduce(reduce<ExactSum>(queue, "energy", mesh.cells(), total_energy)).value();
  const auto probe = reduce<Max<double>>(
      queue, "probe", mesh.cells(), KOKKOS_LAMBDA(Cell c, Max<double> & density) {
        if (x[shape.nodes[c][0]].x > 0.78) density.add(m[c] / shape.area(c));
      });
  const double shocked = comm.all_reduce(probe).value();
  if (comm.size() == 1) write_profile(queue, mesh, shape, mass);
  if (!comm.is_root()) return 0;
  std::printf("%d cycles\ndensity behind the shock %.4f, exactly 0.2656\n", cycle, shocked);
  std::printf("energy %.14f at first, %.14f at last\n", first, last);
}
