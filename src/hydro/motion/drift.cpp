#include "hydro/motion/drift.hpp"

#include "accel/reduce.hpp"
#include "mesh/unit_cell.hpp"

namespace rankine::motion {

struct SumDisplacements {
  remap::NodeVectors from, to;
  FieldView<Node, const Real> mass;
  GroupView<Node> copies;

  RANKINE_FUNCTION void operator()(Node node, ExactSum& total_mass, ExactSum& x, ExactSum& y,
                                   ExactSum& z) const {
    if (copies.contains(node)) return;
    const Point moment = mass[node] * vector_cast<double>(to[node] - from[node]);
    total_mass.add(mass[node]);
    x.add(moment.x);
    y.add(moment.y);
    z.add(moment.z);
  }
};

struct Shift {
  remap::NodeVectors from;
  Real3 shift;
  FieldView<Node, Real3> to;

  RANKINE_FUNCTION void operator()(Node node) const { to[node] = from[node] + shift; }
};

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

Drift::Drift(const Core& core)
    : core_(core),
      translations_(core.problem.motion == MeshMotion::eulerian ? std::vector<Point>()
                                                                : free_translations(core.mesh)),
      shifted_(core.state.queue, "motion::shifted",
               translations_.empty() ? 0 : core.state.nodes().size()) {}

remap::NodeVectors Drift::follow(const remap::NodeVectors& positions) const {
  if (translations_.empty()) return positions;
  const State& state = core_.state;
  const Stage stage(state.queue, "motion::drift", 4 * shifted_.bytes());
  const auto [mass, x, y, z] = reduce<ExactSum, ExactSum, ExactSum, ExactSum>(
      state.queue, "motion::drift", core_.mesh.owned_nodes(),
      SumDisplacements{positions, state.position.read(), state.node_mass.read(),
                       state.periodic_copies.items()});
  const auto all = [&](const ExactSum& sum) { return core_.mesh.comm.all_reduce(sum).value(); };
  const Point mean = Point{all(x), all(y), all(z)} / all(mass);
  const UnitCell lattice(translations_, {});
  const Point shift = lattice.coordinates(mean) * lattice.translations;
  for_each(state.queue, "motion::shift", state.nodes(),
           Shift{positions, vector_cast<Real>(shift), shifted_.write()});
  return shifted_.read();
}

}  // namespace rankine::motion
