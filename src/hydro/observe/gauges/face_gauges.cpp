#include "hydro/observe/gauges/face_gauges.hpp"

#include "accel/exact_sum.hpp"
#include "accel/simd/batch.hpp"
#include "hydro/setup/selection.hpp"

namespace rankine::gauges {

/// Divides a node's impulse among its faces. A pressure face takes what its pressure gives. Each
/// wall takes the part along its normal, and the rest goes to the faces that drive the node, or
/// else to the walls.
struct ShareImpulses {
  boundary::FindConstraints boundary;
  ArrayView<const Real3> node_impulses;
  ArrayView<const GaugedNode> nodes;
  ArrayView<const std::uint8_t> covered;
  Index term_count;
  Real dt;
  Row<Real3> row;

  /// The gauge's share of the area of the node's terms that pass a test.
  template <class Test>
  RANKINE_FUNCTION Real share(const GaugedNode& gauged, const Test& test) const {
    Real own = 0;
    Real all = 0;
    for (const Index t : boundary.areas.node_terms[boundary.nodes[gauged.node]]) {
      const Real area = test(boundary.terms[t]) ? norm(boundary.areas.terms[t].vector) +
                                                      std::numeric_limits<Real>::min()
                                                : 0;
      all += area;
      own += covers(gauged, t) ? area : 0;
    }
    return own > 0 ? own / all : 0;
  }
  /// The gauge's part of a wall's normal. Each face is pushed along its own normal, which at a
  /// rounded corner is far from the wall's. The parts of all faces add up to the normal.
  RANKINE_FUNCTION Real3 part_of_normal(const GaugedNode& gauged, const NodeWall& wall,
                                        const Real3& normal) const {
    Real3 own{};
    Real3 all{};
    for (const Index t : boundary.areas.node_terms[boundary.nodes[gauged.node]]) {
      if (!wall.has(boundary.terms[t].wall)) continue;
      all += boundary.areas.terms[t].vector;
      if (covers(gauged, t)) own += boundary.areas.terms[t].vector;
    }
    const Real part =
        share(gauged, [&](const boundary::Term& term) { return wall.has(term.wall); });
    return norm(all) > 0 ? madd(part, normal, (own - part * all) / norm(all)) : part * normal;
  }

  RANKINE_FUNCTION bool covers(const GaugedNode& gauged, Index term) const {
    return covered[gauged.gauge * term_count + term] != 0;
  }

  RANKINE_FUNCTION void operator()(Index i) const {
    using Type = BoundaryCondition::Type;
    const GaugedNode gauged = nodes[i];
    const Node node = boundary.nodes[gauged.node];
    Real3 own{};
    Real3 rest = node_impulses[gauged.node];
    for (const Index t : boundary.areas.node_terms[node]) {
      const Real3 pushed = dt * boundary.terms[t].push(boundary.areas.terms[t], boundary.values);
      rest -= pushed;
      if (covers(gauged, t)) own += pushed;
    }

    const NodeWalls& walls = boundary.drawn[gauged.node];
    const auto normal = [&](int w) {
      return w < walls.count ? boundary.normal_of(node, walls.walls[w]) : Real3{};
    };
    const auto unused = [&](int w) { return static_cast<Real>(w < walls.count ? 0 : 1); };
    const Real3x3 normals{normal(0), normal(1), normal(2)};
    const Real3 sizes = inverse(normals * transpose(normals) +
                                Real3x3{{unused(0), 0, 0}, {0, unused(1), 0}, {0, 0, unused(2)}}) *
                        (normals * rest);
    for (int w = 0; w < walls.count; ++w) {
      if (walls.walls[w].numbers == 0 && walls.walls[w].floor < 0) continue;
      rest -= sizes[w] * normal(w);
      own += sizes[w] * ((gauged.floors >> w & 1) != 0
                             ? normal(w)
                             : part_of_normal(gauged, walls.walls[w], normal(w)));
    }
    const Type holder = boundary.constraints[gauged.node].driver >= 0 ? Type::velocity : Type::wall;
    row[i] =
        own + share(gauged, [&](const boundary::Term& term) { return term.type == holder; }) * rest;
  }
};

struct VectorSum {
  std::array<ExactSum, 3> components;
};

FaceGauges::FaceGauges(const Queue& queue, const Mesh& mesh, const Problem& problem,
                       const BoundaryLayout& layout, const DrawnWalls& walls,
                       const std::vector<int>& numbers, Index most_rows)
    : comm_(mesh.comm),
      queue_(queue),
      gauge_count_(static_cast<int>(numbers.size())),
      term_count_(layout.plan.term_count),
      nodes_(queue, "gauges::nodes", 0),
      covered_(queue, "gauges::covered", 0),
      impulses_(queue, "gauges::impulses", 0) {
  constexpr int piece_length = 256;
  constexpr double most_impulses = 1 << 21;
  const int corners = corner_count(mesh.dimension - 1);
  std::vector<GaugedNode> nodes;
  std::vector<std::uint8_t> covered;
  for (int gauge = 0; gauge < gauge_count_; ++gauge) {
    const std::vector<Face> faces =
        select_faces(mesh, problem, problem.gauges[numbers[gauge]].faces);
    std::vector<std::uint8_t> terms;
    for (const BoundaryFace& face : layout.faces)
      terms.insert(terms.end(), corners,
                   std::binary_search(faces.begin(), faces.end(), face.face) ? 1 : 0);
    layout.plan.exchange(mesh.comm, terms);
    covered.insert(covered.end(), terms.begin(), terms.end());
    // A gauge with a face on a floor also has what the floor gives to the nodes that come to it.
    std::vector<bool> has_floor;
    has_floor.reserve(walls.floors.size());
    for (const Floor& floor : walls.floors) {
      has_floor.push_back(mesh.comm.any(std::ranges::any_of(
          faces, [&](Face face) { return floor.has(face_points(mesh, face)); })));
    }
    for (Index i = 0, count = 0; i < std::ssize(layout.nodes); ++i) {
      const Node node = layout.nodes[i];
      const auto at_node = layout.plan.node_terms[node.index];
      unsigned floors = 0;
      for (int w = 0; w < walls.at_nodes[i].count; ++w) {
        const int floor = walls.at_nodes[i].walls[w].floor;
        if (floor >= 0 && has_floor[floor]) floors |= 1U << w;
      }
      if (node.index >= mesh.owned_node_count || mesh.periodic.is_copy(node) ||
          (floors == 0 &&
           std::none_of(at_node.begin(), at_node.end(), [&](Index t) { return terms[t] != 0; })))
        continue;
      if (count++ % piece_length == 0)
        piece_starts_.push_back(static_cast<Index>(nodes.size())), piece_gauges_.push_back(gauge);
      nodes.push_back({i, gauge, floors});
    }
  }
  piece_starts_.push_back(static_cast<Index>(nodes.size()));
  rows_ = static_cast<Index>(std::clamp<double>(
      most_impulses / mesh.comm.max(static_cast<double>(nodes.size()) + 1), 2, most_rows));
  nodes_ = {queue, nodes_.label(), nodes};
  covered_ = {queue, covered_.label(), covered};
  impulses_ = {queue, impulses_.label(), rows_ * nodes_.size()};
}

void FaceGauges::sample(const Boundaries& boundaries, Index row, Real dt) const {
  for_each(Stage(queue_, "gauges::faces"), Range(nodes_.size()),
           ShareImpulses{boundaries.conditions(),
                         boundaries.impulses().read(),
                         nodes_.read(),
                         covered_.read(),
                         term_count_,
                         dt,
                         {impulses_.write(), std::size_t{1} * row * nodes_.size()}});
}

std::vector<Point> FaceGauges::gather(Index rows) const {
  const Queue& queue = queue_;
  const auto pieces = static_cast<Index>(piece_gauges_.size());
  const NumArray<Index> starts(queue, "gauges::piece_starts", piece_starts_);
  const NumArray<VectorSum> piece_sums(queue, "gauges::piece_sums", rows * pieces);
  const auto first = starts.read();
  const auto at_nodes = impulses_.read();
  const auto found = piece_sums.write();
  for_each(
      queue, "gauges::sum_pieces", Range(found.size()), KOKKOS_LAMBDA(Index i) {
        for (Index n = first[i % pieces]; n < first[i % pieces + 1]; ++n) {
          for (int axis = 0; axis < 3; ++axis)
            found[i].components[axis].add(at_nodes[i / pieces * first[pieces] + n][axis]);
        }
      });

  std::vector<VectorSum> sums(std::size_t{1} * rows * gauge_count_);
  const auto merge = [](VectorSum& sum, const VectorSum& other) {
    for (int axis = 0; axis < 3; ++axis) sum.components[axis].merge(other.components[axis]);
  };
  const std::vector<VectorSum> mine = piece_sums.to_host();
  for (Index i = 0; i < rows * pieces; ++i)
    merge(sums[i / pieces * gauge_count_ + piece_gauges_[i % pieces]], mine[i]);
  const std::vector<VectorSum> all = comm_.all_gather(pieces > 0 ? sums : std::vector<VectorSum>());
  std::vector<Point> impulses(sums.size());
  for (std::size_t i = 0; i < sums.size(); ++i) {
    VectorSum total{};
    for (std::size_t of_rank = i; of_rank < all.size(); of_rank += sums.size())
      merge(total, all[of_rank]);
    impulses[i] = {total.components[0].value(), total.components[1].value(),
                   total.components[2].value()};
  }
  return impulses;
}

}  // namespace rankine::gauges
