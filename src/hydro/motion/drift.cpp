#include "hydro/motion/drift.hpp"

#include "accel/exact_sum.hpp"
#include "accel/reduce.hpp"
#include "mesh/unit_cell.hpp"

namespace rankine::motion {

namespace {

std::vector<Point> free_translations(const Mesh& mesh) {
  constexpr double round_off = 1e-9;
  std::vector<Point> uncrossed;
  for (const Point& translation : mesh.periodic.translations) {
    bool is_crossed = false;
    for (Index f = 0; f < mesh.faces().size() && !is_crossed; ++f) {
      const Point area = face_area(mesh.dimension, face_points(mesh, {f}));
      is_crossed = std::abs(dot(area, translation)) > round_off * norm(area) * norm(translation);
    }
    if (!mesh.comm.any(is_crossed)) uncrossed.push_back(translation);
  }
  return uncrossed;
}

}  // namespace

Drift::Drift(const Queue& queue, const Mesh& mesh, MeshMotion motion)
    : mesh_(mesh),
      translations_(motion == MeshMotion::eulerian ? std::vector<Point>()
                                                   : free_translations(mesh)),
      shifted_(queue, "motion::shifted", translations_.empty() ? 0 : mesh.nodes().size()) {}

NodeVectors Drift::follow(const State& state, const NodeVectors& positions,
                          const remap::StayingNodes& staying) const {
  if (translations_.empty()) return positions;
  const Stage stage(state.queue, "motion::drift", 4 * shifted_.bytes());
  const auto now = state.position.read();
  const auto node_mass = state.node_mass.read();
  const bool has_solid = state.has_strength;
  const auto copies = state.periodic_copies.items();
  const auto [mass, x, y, z] = reduce<ExactSum, ExactSum, ExactSum, ExactSum>(
      state.queue, "motion::drift", mesh_.owned_nodes(),
      KOKKOS_LAMBDA(Node node, ExactSum & m, ExactSum & mx, ExactSum & my, ExactSum & mz) {
        if (copies.contains(node) || (has_solid && !staying(node))) return;
        const Point moment = node_mass[node] * vector_cast<double>(now[node] - positions[node]);
        m.add(node_mass[node]);
        mx.add(moment.x), my.add(moment.y), mz.add(moment.z);
      });
  const auto all = [&](const ExactSum& sum) { return mesh_.comm.all_reduce(sum).value(); };
  const Point mean = Point{all(x), all(y), all(z)} / all(mass);
  const UnitCell lattice(translations_, {});
  const Real3 shift = vector_cast<Real>(lattice.coordinates(mean) * lattice.translations);
  const auto shifted = shifted_.write();
  for_each(
      state.queue, "motion::shift", state.nodes(),
      KOKKOS_LAMBDA(Node node) { shifted[node] = positions[node] + shift; });
  return shifted_.read();
}

}  // namespace rankine::motion
