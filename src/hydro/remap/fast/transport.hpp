#pragma once

#include <optional>

#include "hydro/remap/fast/open_sides.hpp"
#include "hydro/remap/mixed/interfaces.hpp"
#include "hydro/remap/remap.hpp"

namespace rankine {
namespace remap {

/// The fast remap in one geometry. It takes the steps of plain_remap.cpp, on batches and records,
/// and adds mixed cells and open sides.
template <Geometry G>
class Transport final : public Remap {
  static constexpr int D = dimension_of<G>;
  static constexpr flops::Remap flops_each = flops::of_remap(G);

 public:
  Real sweep(const State& state, const NodeVectors& target) override {
    work_.fill_paths(state, state.position.read(), target);
    run_batches("remap::donors", state.cells(),
                mesh_.corner_nodes.bytes() + state.position.bytes() + 2 * state.mass.bytes() +
                    donors_.bytes(),
                flops_each.donors,
                FillDonors<G>{.mesh = mesh_,
                              .paths = paths_,
                              .mass = state.mass.read(),
                              .energy = state.energy.read(),
                              .material = state.material.read(),
                              .has_materials = state.has_mixed_cells,
                              .donors = donors_.view()});
    if (interfaces_) interfaces_->correct_donors(state);
    donors_.update_ghosts();
    run_batches<flux_registers>("remap::fluxes", state.cells(),
                                mesh_.corner_nodes.bytes() + mesh_.across.bytes() +
                                    2 * state.position.bytes() + fluxes_.bytes() +
                                    2 * state.mass.bytes(),
                                flops_each.sweeps,
                                FindFluxes<G>{.mesh = mesh_,
                                              .paths = paths_,
                                              .donors = donors_.view(),
                                              .fluxes = fluxes_.view(),
                                              .has_materials = state.has_mixed_cells,
                                              .materials = state.material.read(),
                                              .losses = work_.cell_values.write(),
                                              .new_volumes = new_volumes_.write()});
    if (queue_.profile().enabled()) {
      moving_share_ = work_.share_of_positive_values();
      queue_.profile().record(
          {"remap::fluxes", 0, 0, moving_share_ * donors_.bytes(),
           moving_share_ * (flops_each.fluxes - flops_each.sweeps) * state.cells().size()});
    }
    return work_.largest_cell_value();
  }

  void move(State& state) override {
    if (interfaces_) interfaces_->correct_fluxes(state);
    for_each(queue_, "remap::open_sides", open_cells_.members(),
             CrossOpenSides<G>{.mesh = mesh_,
                               .crossings = crossings_,
                               .paths = paths_,
                               .fluxes = fluxes_.view(),
                               .mass = state.mass.read(),
                               .energy = state.energy.read(),
                               .energy_in = state.account(cell_energy_in_)});
    fluxes_.update_ghosts();
    gather_cells(state);
    remap_nodes(state);
    boundaries_.after_remap(state, heat());
    const FieldView<Node, const Real2> given{second_scratch_.read()};
    run_batches("remap::heat", state.cells(),
                mesh_.corner_nodes.bytes() + 2 * state.node_mass.bytes() + 4 * state.mass.bytes(),
                flops_each.heat, AddHeat<G>{mesh_, given, acceptors_.view(), state.energy.write()});
    if (interfaces_) interfaces_->add_heat(state, given);
  }

  double energy_in() const override {
    return sum_over_ranks(comm_, cell_energy_in_) + sum_over_ranks(comm_, node_energy_in_);
  }

  Transport(Workspace& work, State& state, Boundaries& boundaries,
            const ArrayView<const Crossing>& crossings)
      : topology_(work.topology),
        comm_(topology_.mesh().comm),
        queue_(state.queue),
        work_(work),
        boundaries_(boundaries),
        mesh_(work.mesh<G>()),
        paths_(work.paths().view()),
        edges_(list_edges(queue_, G, mesh_.corner_nodes, mesh_.node_corners, state.nodes(),
                          edge_group<D>)),
        crossings_(crossings),
        open_cells_(queue_, "remap::open_cells", state.cells(), IsOpen<G>{mesh_.across}),
        is_open_(comm_.any(open_cells_.size() > 0)),
        cell_energy_in_(queue_, "remap::energy_in", open_cells_.size()),
        node_energy_in_(queue_, "remap::energy_in",
                        is_open_ ? topology_.mesh().owned_node_count : 0),
        first_scratch_(
            queue_, "remap::scratch",
            greater(Records::pairs_for(topology_.ghosts<Cell>(), flux_record_size<D>),
                    Records::pairs_for(topology_.ghosts<Node>(), GradientRecord<D>::size))),
        second_scratch_(queue_, "remap::scratch",
                        greater(Records::pairs_for(topology_.ghosts<Cell>(), donor_numbers(state)),
                                state.nodes().size() + (edge_count() + 1) / 2)),
        donors_(comm_, "remap::donors", topology_.ghosts<Cell>(), donor_numbers(state),
                second_scratch_, 1, D),
        fluxes_(comm_, "remap::fluxes", topology_.ghosts<Cell>(), flux_record_size<D>,
                first_scratch_),
        gradients_(comm_, "remap::gradients", topology_.ghosts<Node>(), GradientRecord<D>::size,
                   first_scratch_),
        acceptors_(comm_, "remap::acceptors", topology_.ghosts<Cell>(), AcceptorRecord<G>::size),
        new_volumes_(queue_, "remap::new_volumes", state.cells()),
        copies_(queue_, comm_, "remap::copies", topology_.plan_for_copies()) {
    if (state.has_mixed_cells)
      interfaces_.emplace(topology_, state,
                          RemapViews<G>{mesh_, paths_, donors_.view(), fluxes_.view()});
  }

 private:
  /// The two largest kernels gain more from further threads than they lose with fewer registers.
  static constexpr unsigned flux_registers = D == 2 ? 80 : 168;
  static constexpr unsigned gradient_registers = D == 2 ? 80 : 128;

  template <unsigned Registers = all_registers, class Item, class Kernel>
  void run_batches(const char* label, ItemRange<Item> items, double bytes, double flops_for_each,
                   const Kernel& kernel) const {
    const Stage stage(queue_, label, bytes, flops_for_each * items.size());
    for_each_batch<Registers>(queue_, label, items.size(), kernel);
  }

  static int donor_numbers(const State& state) {
    return state.has_mixed_cells ? DonorRecord<D>::size : DonorRecord<D>::material;
  }
  Index edge_count() const { return edges_.terms.size() / SumEdgeFluxes<G>::width; }
  FieldView<Node, Real2> heat() const { return {second_scratch_.write()}; }

  void gather_cells(State& state) {
    zero_bytes(queue_, first_scratch_.data() + mesh_.corner_nodes.cells, sizeof(Real2));
    run_batches(
        "remap::gather", state.cells(),
        mesh_.across.bytes() + fluxes_.bytes() + acceptors_.bytes() + 5 * state.mass.bytes(),
        flops_each.gather,
        Gather<G>{.mesh = mesh_,
                  .paths = paths_,
                  .fluxes = fluxes_.view(),
                  .new_volumes = new_volumes_.read(),
                  .material = state.material.read(),
                  .equations = state.materials.read(),
                  .mass = state.mass.write(),
                  .energy = state.energy.write(),
                  .acceptors = acceptors_.view()});
    if (interfaces_) interfaces_->gather(state, crossings_, new_volumes_.read(), acceptors_.view());
    acceptors_.update_ghosts();
  }

  void remap_nodes(const State& state) {
    Real* const after_heat = &(second_scratch_.data() + state.nodes().size())->first;
    const std::size_t count = edge_count();
    const double flux_bytes = 1.0 * sizeof(Real) * edge_count();
    for_each(Stage(queue_, "remap::edges",
                   edges_.terms.bytes() + acceptors_.bytes() - 2 * state.mass.bytes() + flux_bytes,
                   flops_each.edges * edge_count()),
             Range(edge_count()),
             SumEdgeFluxes<G>{edges_.terms.read(), acceptors_.view(), {after_heat, count}});
    const Edges edges{.other_ends = edges_.other_ends.read(),
                      .numbers = edges_.numbers.read(),
                      .fluxes = {after_heat, count}};
    // A node that exchanges no mass reads no edges, and has no gradient.
    const double where_moving = moving_share_ * (2 * edges_.numbers.bytes() + flux_bytes +
                                                 work_.paths().bytes() + gradients_.bytes());
    run_batches<gradient_registers>("remap::gradients", state.nodes(),
                                    where_moving + mesh_.corner_nodes.bytes() +
                                        2 * state.mass.bytes() + 4 * state.node_mass.bytes(),
                                    moving_share_ * flops_each.gradients,
                                    FindGradients<G>{.mesh = mesh_,
                                                     .edges = edges,
                                                     .paths = paths_,
                                                     .acceptors = acceptors_.view(),
                                                     .gradients = gradients_.view(),
                                                     .mass = state.node_mass.write(),
                                                     .heat = heat()});
    gradients_.update_ghosts();
    run_batches("remap::momentum", state.nodes(),
                where_moving + 2 * state.position.bytes() +
                    (2 + 3 * moving_share_) * state.node_mass.bytes(),
                moving_share_ * flops_each.momentum,
                RemapMomentum<D>{.edges = edges,
                                 .paths = paths_,
                                 .gradients = gradients_.view(),
                                 .mass = state.node_mass.read(),
                                 .position = state.position.write(),
                                 .velocity = state.velocity.write(),
                                 .heat = heat(),
                                 .surplus = {is_open_, state.periodic_copies.items(),
                                             state.account(node_energy_in_)}});
    // A periodic copy has computed the same velocity as its primary, but for round-off.
    copies_.synchronize(state.velocity);
  }

  Topology& topology_;
  Communicator comm_;
  Queue queue_;
  Workspace& work_;
  Boundaries& boundaries_;
  MeshView<G> mesh_;
  RecordView paths_;
  NodeEdges edges_;
  double moving_share_ = 1;  ///< For the profile: the share of the cells that the last sweep moved.

  ArrayView<const Crossing> crossings_;
  Group<Cell> open_cells_;
  bool is_open_;                                      ///< Whether any rank has an open cell.
  NumArray<double> cell_energy_in_, node_energy_in_;  ///< The second is that of each Surplus.

  // The nodes' half of a move uses the memory with which the cells' half has finished.
  NumArray<Real2> first_scratch_;   ///< The fluxes, and then the gradients.
  NumArray<Real2> second_scratch_;  ///< The donors, and then the nodes' heat and the edges' fluxes.
  Records donors_, fluxes_, gradients_, acceptors_;
  Field<Cell, Real> new_volumes_;
  Halo<Real3> copies_;
  std::optional<Interfaces<G>> interfaces_;
};

}  // namespace remap

template <Geometry G>
std::unique_ptr<Remap> make_fast_remap(remap::Workspace& work, State& state, Boundaries& boundaries,
                                       const ArrayView<const Crossing>& crossings) {
  return std::make_unique<remap::Transport<G>>(work, state, boundaries, crossings);
}

}  // namespace rankine
