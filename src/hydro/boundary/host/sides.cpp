#include "hydro/boundary/host/sides.hpp"

#include <numbers>
#include <numeric>

#include "accel/exact_sum.hpp"
#include "accel/reducers.hpp"
#include "mesh/search/components.hpp"

namespace rankine {
namespace {

bool is_open(const BoundaryTerm& term) { return term.type == BoundaryCondition::Type::open; }

/// Labels each term by the global number of its side's first term.
std::vector<GlobalId> label_terms(const Mesh& mesh, const Problem& problem,
                                  const BoundaryLayout& layout, GlobalId first) {
  const int corners = corner_count(mesh.dimension - 1);
  const double least_cosine = std::cos(problem.feature_angle * std::numbers::pi / 180) - 1e-15;
  const auto are_smooth = [&](const BoundaryTerm& a, const BoundaryTerm& b) {
    return is_open(a) && is_open(b) && dot(normalized(a.area), normalized(b.area)) >= least_cosine;
  };
  Components smooth(static_cast<Index>(layout.terms.size()));
  for (Index t = 0; t < std::ssize(layout.faces) * corners; ++t) smooth.join(t, t - t % corners);
  for (const Node node : layout.nodes) {
    for (const Index a : layout.plan.node_terms[node.index]) {
      for (const Index b : layout.plan.node_terms[node.index]) {
        if (a < b && are_smooth(layout.terms[a], layout.terms[b])) smooth.join(a, b);
      }
    }
  }
  std::vector<GlobalId> labels(layout.terms.size());
  std::iota(labels.begin(), labels.end(), first);
  smooth.spread_least(mesh.comm, labels,
                      [&](std::vector<GlobalId>& all) { layout.plan.exchange(mesh.comm, all); });
  return labels;
}

/// An open face, as one of its nodes sees it.
struct Beside {
  Point offset;  ///< It leads from the node to the face's centre.
  StateOutside state;
};

/// How fast the flow from one face to the next changes the state there, per distance that sound
/// travels. The density counts against itself, and the velocity against the speed of sound.
double rate_of_change(const Beside& a, const Beside& b) {
  const Point step = b.offset - a.offset;
  const Point velocity = vector_cast<double>(a.state.velocity + b.state.velocity) / 2.0;
  const double speed = greater<double>(
      greater(a.state.matter.sound_speed, b.state.matter.sound_speed), norm(velocity));
  if (!(dot(step, step) * speed > 0)) return 0;
  const double difference = std::abs(a.state.matter.density - b.state.matter.density) /
                                greater(a.state.matter.density, b.state.matter.density) +
                            norm(a.state.velocity - b.state.velocity) / speed;
  return difference * std::abs(dot(velocity, step)) / (dot(step, step) * speed);
}

struct SideMeasures {
  Max<double> bend;
  ExactSum area, change;

  void merge(const SideMeasures& other) {
    bend.merge(other.bend);
    area.merge(other.area);
    change.merge(other.change);
  }
};

}  // namespace

OpenSideList::OpenSideList(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout,
                           const OpenFaces& open) {
  const int corners = corner_count(mesh.dimension - 1);
  const GlobalId first = mesh.comm.sum_before(std::ssize(layout.faces) * corners);
  const std::vector<GlobalId> labels = label_terms(mesh, problem, layout, first);
  std::vector<GlobalId> firsts;
  std::vector<Beside> besides(layout.faces.size() * corners);
  for (std::size_t f = 0; f < open.faces.size(); ++f) {
    const OpenFace& face = open.faces[f];
    const Index term = face.index * corners;
    if (is_open(layout.terms[term]) && labels[term] == first + term) firsts.push_back(labels[term]);
    for (int k = 0; k < corners; ++k)
      besides[term + k] = {mesh.centre(layout.faces[face.index].face) - mesh.centre(face.nodes[k]),
                           open.states[f]};
  }
  firsts = mesh.comm.all_gather(firsts);
  layout.plan.exchange(mesh.comm, besides);

  std::vector<SideMeasures> measures(firsts.size());
  for (const OpenFace& face : open.faces) {
    const Index term = face.index * corners;
    const auto side =
        static_cast<int>(std::ranges::lower_bound(firsts, labels[term]) - firsts.begin());
    of_face.push_back(is_open(layout.terms[term]) ? side : -1);
    for (Index own = term; of_face.back() >= 0 && own < term + corners; ++own) {
      const Point& area = layout.terms[own].area;
      double fastest = 0;
      for (const Index other : layout.plan.node_terms[face.nodes[own - term].index]) {
        if (!is_open(layout.terms[other])) continue;
        measures[side].bend.add(norm(normalized(layout.terms[other].area) - normalized(area)));
        if (labels[other] == labels[own])
          fastest = greater(rate_of_change(besides[own], besides[other]), fastest);
      }
      measures[side].area.add(norm(area));
      measures[side].change.add(norm(area) * fastest);
    }
  }

  // This angle exceeds the round-off in the normal of a small face far from the origin.
  constexpr double flat = 1e-6;
  // This is the mean change while sound crosses the mesh. A perturbation that seeds an instability
  // gives about a hundredth, and a slip line that moves along the side about one.
  constexpr double most_lasting_change = 0.05;
  for (const SideMeasures& mine : measures) {
    const SideMeasures all = mesh.comm.all_reduce(mine);
    sides.push_back({all.bend.value() < flat,
                     all.change.value() * open.diagonal < most_lasting_change * all.area.value()});
  }
}

}  // namespace rankine
