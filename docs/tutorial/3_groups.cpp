#include <cstdio>

#include "accel/reduce.hpp"
#include "comm/session.hpp"
#include "mesh/box.hpp"
#include "mesh/field.hpp"
#include "mesh/group.hpp"
#include "mesh/mesh.hpp"

using namespace rankine;

int main() {
  const Session session;
  const Queue queue;
  const Communicator comm = Communicator::self();
  const Mesh mesh(comm, box_slab(comm, {3, {8, 8, 8}, {-1, -1, -1}, {1, 1, 1}}));

  // A field has a value for each item of one kind. Only a Node can index these two.
  const Field<Node, Point> position(queue, "position", mesh.positions);
  const Field<Node, Real3> velocity(queue, "velocity", mesh.nodes());
  const auto x = position.read();
  const auto u = velocity.write();

  const Group<Node> ball(
      queue, "ball", mesh.nodes(), KOKKOS_LAMBDA(Node n) { return norm(x[n]) < 0.8; });
  const Group<Node> top(
      queue, "top", mesh.nodes(), KOKKOS_LAMBDA(Node n) { return x[n].z > 0; });
  const Group<Node> dome = ball & top;
  std::printf("%s has %d of %d nodes\n", dome.name().c_str(), dome.size(), mesh.nodes().size());

  // Spin the dome about z. The loop visits its members and no others.
  for_each(
      queue, "spin", dome.items(), KOKKOS_LAMBDA(Node n) {
        u[n] = cross(Real3{0, 0, 1}, vector_cast<Real>(x[n]));
      });

  const auto energy = reduce<Sum<double>>(
      queue, "energy", mesh.nodes(),
      KOKKOS_LAMBDA(Node n, Sum<double> & sum) { sum.add(dot(u[n], u[n]) / 2); });
  std::printf("kinetic energy at unit masses: %g\n", energy.value());
}
