#include "hydro/lagrange/corner_forces.hpp"

#include "accel/atomics.hpp"

namespace rankine::plain {

namespace {

/// A gather takes a term from every corner. After atomics, a rank has one term for each node.
std::vector<Node> nodes_of_terms(const Mesh& mesh, ForceAssembly method) {
  std::vector<Node> nodes;
  if (method == ForceAssembly::atomic) {
    for (Index n = 0; n < mesh.nodes().size(); ++n) nodes.push_back({n});
  } else {
    for (const Corners& corners : mesh.corners)
      nodes.insert(nodes.end(), corners.begin(), corners.begin() + corner_count(mesh.dimension));
  }
  return nodes;
}

}  // namespace

CornerForces::CornerForces(const Queue& queue, Topology& topology, ForceAssembly method)
    : cell_nodes_(topology.corner_nodes()),
      corners_(corner_count(topology.mesh().dimension)),
      assembly_(queue, topology.mesh().comm, "plain::forces",
                AssemblyPlan(topology.mesh(), nodes_of_terms(topology.mesh(), method))),
      at_corners_(assembly_.terms()) {
  if (method == ForceAssembly::gather) return;
  const Mesh& mesh = topology.mesh();
  at_corners_ = NumArray<Real4>(queue, "plain::corners", mesh.cells().size() * corners_);
  atomic_sums_ =
      NumArray<Real, 2>(queue, "plain::node_sums", {mesh.nodes().size(), 4}, Memory::device);
}

const Assembly& CornerForces::assemble() {
  if (atomic_sums_) {
    const Queue& queue = at_corners_.queue();
    const Stage stage(queue, "plain::scatter",
                      cell_nodes_.bytes() + at_corners_.bytes() + 5 * atomic_sums_->bytes());
    atomic_sums_->fill(0);
    // Each corner adds its term to its node, in whatever order the threads arrive.
    const CornerNodes nodes = cell_nodes_;
    const int corners = corners_;
    const auto terms = at_corners_.read();
    const AtomicView sums(*atomic_sums_);
    for_each(
        queue, "plain::scatter", Range(terms.size()), KOKKOS_LAMBDA(Index corner) {
          const Node node = nodes(Cell{corner / corners}, corner % corners);
          for (int i = 0; i < 4; ++i) sums(node.index, i).add(terms[corner][i]);
        });
    copy_bytes(queue, assembly_.terms().data(), atomic_sums_->data(),
               atomic_sums_->size() * sizeof(Real));
  }
  assembly_.exchange();
  return assembly_;
}

}  // namespace rankine::plain
