#include "hydro/remap/workspace.hpp"

#include "accel/reduce_by_atomics.hpp"
#include "hydro/flops.hpp"
#include "hydro/remap/cell_transport.hpp"
#include "hydro/state/host_geometry.hpp"

namespace rankine::remap {

template <int D>
void store_paths(const State& state, const NodeVectors& from, const NodeVectors& to,
                 const Records& records) {
  const auto velocity = state.velocity.read();
  const RecordView paths = records.view();
  for_each(
      Stage(state.queue, "remap::paths", 3 * state.position.bytes() + records.bytes()),
      state.nodes(), KOKKOS_LAMBDA(Node node) {
        const std::array<Real3, 3> vectors{from[node], to[node], velocity[node]};
        paths.store<PathRecord<D>::size>(Batch<Real>{{node.index}},
                                         [&](int n) { return vectors[n / D][n % D]; });
      });
}

template <Geometry G>
struct MeasureLosses {
  MeshView<G> mesh;
  RecordView paths;
  FieldView<Cell, Real> losses;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& cells) const {
    const Outflow<G, T> outflow(sweeping_cell(mesh, paths, cells),
                                [&](int side) { return is_closed(cells.load(mesh.across[side])); });
    cells.store(losses, outflow.lost_share());
  }
};

Workspace::Workspace(Topology& mesh_topology, const State& state)
    : topology(mesh_topology),
      cell_values(state.queue, "remap::cell_values", state.cells()),
      paths_(topology.mesh().comm, "remap::paths", topology.ghosts<Node>(),
             3 * topology.mesh().dimension, {}, 2, topology.mesh().dimension),
      ring_shares_(state.queue, "remap::ring_shares", 0) {
  mesh<Geometry::spatial>();  // The adjacencies are built now, and not within a cycle.
  if (state.geometry != Geometry::axisymmetric) return;
  // A ghost gets its shares from its owner, since its own position would round differently.
  const Mesh& own = topology.mesh();
  std::vector<std::array<Real, 4>> shares(topology.all<Cell>().size());
  for_each_on_host("remap::ring_shares", Blocks(own.corners.size()), [&](Index c) {
    const auto all = mass_shares(state.geometry, corner_points(own.corners[c], own.positions));
    for (int k = 0; k < 4; ++k) shares[c][k] = static_cast<Real>(all[k]);
  });
  ring_shares_ = {state.queue, ring_shares_.label(), shares};
  topology.synchronize(ring_shares_);
}

RecordView Workspace::fill_paths(const State& state, const NodeVectors& from,
                                 const NodeVectors& to) {
  (state.geometry == Geometry::spatial ? store_paths<3> : store_paths<2>)(state, from, to, paths_);
  paths_.update_ghosts();
  return paths_.view();
}

Real Workspace::largest_loss(const State& state, const NodeVectors& target) {
  const RecordView paths = fill_paths(state, state.position.read(), target);
  with_geometry(state.geometry, [&]<Geometry G>(std::integral_constant<Geometry, G>) {
    const MeshView<G> view = mesh<G>();
    const Stage stage(state.queue, "remap::losses",
                      view.corner_nodes.bytes() + view.across.bytes() + 2 * state.position.bytes() +
                          cell_values.bytes(),
                      flops::of_remap(G).sweeps * state.cells().size());
    for_each_batch(state.queue, stage.name(), state.cells().size(),
                   MeasureLosses<G>{view, paths, cell_values.write()});
  });
  return largest_cell_value();
}

Real Workspace::largest_cell_value() const {
  const Stage stage(cell_values.queue(), "remap::maximum", cell_values.bytes());
  return static_cast<Real>(topology.mesh().comm.max(
      largest_of(cell_values.queue(), "remap::maximum", cell_values.read().array)));
}

double Workspace::share_of_positive_values() const {
  const auto positive = reduce<Sum<Index>>(
      cell_values.queue(), "remap::moving", cell_values.read().array,
      KOKKOS_LAMBDA(Real value, Sum<Index> & count) { count.add(value > 0 ? 1 : 0); });
  return positive.value() / greater(1.0 * cell_values.size(), 1.0);
}

}  // namespace rankine::remap
