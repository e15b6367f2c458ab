#pragma once

#include <optional>

#include "accel/reduce.hpp"
#include "hydro/remap/mixed/interfaces.hpp"
#include "hydro/remap/fast/open_sides.hpp"
#include "hydro/remap/remap.hpp"

namespace rankine {
namespace remap {

struct Largest {
  const Real* values;
  RANKINE_FUNCTION void operator()(Index i, Max<Real>& largest) const { largest.add(values[i]); }
};

/// The remap in one geometry. Every kernel is a gather: a donor stores what leaves it, and its
/// neighbour reads that.
template <Geometry G>
class Transport final : public Remap {
  static constexpr int D = dimension_of<G>;

 public:
  void before_step(Real dt) override {
    if (interfaces_) interfaces_->before_step(dt);
  }
  void after_step() override {
    if (interfaces_) interfaces_->after_step();
  }
  void adopt_parts() override {
    if (interfaces_) interfaces_->adopt_parts();
  }

  Real sweep(const Towards& target) override {
    fill_paths({target.goal, 0}, target);
    run_batches("remap::donors", state_.cells(), 2 * state_.position.bytes() + donors_.bytes(),
                FillDonors<G>{mesh_, paths_.view(), state_.mass.data(), state_.energy.data(),
                              state_.material.data(), state_.has_mixed_cells, donors_.view()});
    if (interfaces_) interfaces_->correct_donors(donors_.view());
    donors_.update_ghosts();
    run_batches<resident_blocks>(
        "remap::fluxes", state_.cells(),
        3 * state_.position.bytes() + donors_.bytes() + fluxes_.bytes(),
        FindFluxes<G>{mesh_, paths_.view(), donors_.view(), fluxes_.view(), state_.has_mixed_cells,
                      state_.material.data(), cell_values(), new_volumes_.data()});
    return largest_cell_value();
  }

  void move() override {
    if (interfaces_) interfaces_->correct_fluxes(paths_.view(), donors_.view(), fluxes_.view());
    for_each(queue_, "remap::open_sides", Range(open_cells_.size()),
             CrossOpenSides<G>{mesh_, open_cells_.read(), crossings_, paths_.view(), fluxes_.view(),
                               state_.mass.read(), state_.energy.read(), energy_in_.write()});
    fluxes_.update_ghosts();
    gather_cells();
    remap_nodes();
    run_batches("remap::heat", state_.cells(),
                2 * state_.node_mass.bytes() + 6 * state_.mass.bytes(),
                AddHeat<G>{mesh_, heat(), acceptors_.view(), state_.energy.data()});
    if (interfaces_) interfaces_->add_heat(heat());
  }

  const Records& fill_paths(const Towards& from, const Towards& to) override {
    {
      const Stage stage(queue_, "remap::paths", 3 * state_.position.bytes() + paths_.bytes());
      for_each(
          queue_, "remap::paths", state_.nodes(),
          FillPaths<D>{state_.position.read(), state_.velocity.read(), from, to, paths_.view()});
    }
    paths_.update_ghosts();
    return paths_;
  }
  Real* cell_values() const override { return &acceptors_.view().pairs->first; }
  Real largest_cell_value() const override {
    const Stage stage(queue_, "remap::maximum", state_.mass.bytes());
    return comm_
        .all_reduce(reduce<Max<Real>>(queue_, "remap::maximum", Range(state_.cells().size()),
                                      Largest{cell_values()}))
        .value();
  }

  const NumArray<double>& energy_in() const override { return energy_in_; }

  Transport(Core& core, const Layout& layout)
      : Remap(core, layout),
        comm_(core.mesh.comm),
        queue_(core.state.queue),
        mesh_(mesh().template view<G>()),
        edge_terms_(mesh().edge_terms),
        node_edges_(mesh().edges),
        state_(core.state),
        boundaries_(core.boundaries),
        crossings_(core.open_sides ? core.open_sides->crossings() : ArrayView<const Crossing>()),
        open_cells_(queue_, "remap::open_cells", layout.open_cells),
        is_open_(comm_.any(open_cells_.size() > 0)),
        energy_in_(queue_, "remap::energy_in",
                   open_cells_.size() + (is_open_ ? core.mesh.owned_node_count : 0)),
        paths_(queue_, comm_, "remap::paths", mesh().node_ghosts, PathRecord<D>::size, 2, D),
        gradients_(queue_, comm_, "remap::gradients", mesh().node_ghosts, flux_record_size<D>),
        node_work_(queue_, "remap::node_work",
                   greater(state_.nodes().size() + (edge_count() + 1) / 2,
                           Records::pairs_for(mesh().cell_ghosts, donor_numbers()))),
        donors_(queue_, comm_, "remap::donors", mesh().cell_ghosts, donor_numbers(), 1, D,
                &node_work_),
        fluxes_(queue_, comm_, "remap::fluxes", mesh().cell_ghosts, flux_record_size<D>, 0, 0,
                &gradients_.memory()),
        acceptors_(queue_, comm_, "remap::acceptors", mesh().cell_ghosts, AcceptorRecord<G>::size),
        new_volumes_(queue_, "remap::new_volumes", state_.cells().size()),
        copies_(queue_, comm_, "remap::copies", layout.copy_halo) {
    if (state_.has_mixed_cells) interfaces_.emplace(comm_, layout, mesh_, state_);
  }

 private:
  /// In 2D, the two largest kernels gain more from a third block on a GPU's multiprocessor than
  /// they lose with fewer registers.
  static constexpr unsigned resident_blocks = D == 2 ? 3 : 1;

  template <unsigned Resident = 1, class Item, class Kernel>
  void run_batches(const char* label, ItemRange<Item> items, double bytes,
                   const Kernel& kernel) const {
    const Stage stage(queue_, label, bytes);
    for_each_batch<Resident>(queue_, label, items.size(), kernel);
  }

  int donor_numbers() const {
    return state_.has_mixed_cells ? DonorRecord<D>::size : DonorRecord<D>::material;
  }
  Index edge_count() const { return edge_terms_.size() / SumEdgeFluxes<G>::width; }
  Real2* heat() const { return node_work_.data(); }
  Real* edge_fluxes() const { return reinterpret_cast<Real*>(heat() + state_.nodes().size()); }

  void gather_cells() {
    zero_bytes(queue_, fluxes_.view().pairs + mesh_.all_cells, sizeof(Real2));
    run_batches("remap::gather", state_.cells(),
                fluxes_.bytes() + acceptors_.bytes() + 8 * state_.mass.bytes(),
                Gather<G>{mesh_, paths_.view(), fluxes_.view(), new_volumes_.data(),
                          state_.material.data(), state_.materials.data(), state_.mass.data(),
                          state_.energy.data(), acceptors_.view()});
    if (interfaces_)
      interfaces_->gather(paths_.view(), donors_.view(), fluxes_.view(), crossings_,
                          new_volumes_.data(), acceptors_.view());
    acceptors_.update_ghosts();
  }

  void remap_nodes() {
    {
      const Stage stage(queue_, "remap::edges",
                        edge_terms_.bytes() + 2 * static_cast<double>(sizeof(Real)) * edge_count());
      for_each(queue_, "remap::edges", Range(edge_count()),
               SumEdgeFluxes<G>{edge_terms_.data(), acceptors_.view(), edge_fluxes()});
    }
    const Edges edges{node_edges_.slices.view(), node_edges_.other_ends.data(),
                      node_edges_.numbers.data(), edge_fluxes()};
    const double bytes = 2 * node_edges_.numbers.bytes() +
                         static_cast<double>(sizeof(Real)) * edge_count() + paths_.bytes() +
                         gradients_.bytes() + 6 * state_.node_mass.bytes();
    run_batches<resident_blocks>(
        "remap::gradients", state_.nodes(), bytes,
        FindGradients<G>{mesh_, edges, paths_.view(), acceptors_.view(), gradients_.view(),
                         state_.node_mass.data(), heat()});
    gradients_.update_ghosts();
    boundaries_.save_velocities(state_.velocity);
    run_batches(
        "remap::momentum", state_.nodes(), bytes,
        RemapMomentum<D>{edges,
                         paths_.view(),
                         gradients_.view(),
                         state_.node_mass.data(),
                         state_.position.data(),
                         state_.velocity.data(),
                         heat(),
                         {is_open_,
                          state_.periodic_copies.items(),
                          {energy_in_.data() + open_cells_.size(),
                           static_cast<std::size_t>(energy_in_.size() - open_cells_.size())}}});
    // A periodic copy has computed the same velocity as its primary, but for round-off.
    copies_.synchronize(state_.velocity);
    boundaries_.restore_after_remap(node_work_);
  }

  Communicator comm_;
  Queue queue_;
  MeshView<G> mesh_;
  NumArray<Index> edge_terms_;
  NodeEdges node_edges_;
  State& state_;
  Boundaries& boundaries_;
  ArrayView<const Crossing> crossings_;
  NumArray<Cell> open_cells_;
  bool is_open_;                ///< Whether any rank has an open cell.
  NumArray<double> energy_in_;  ///< That of each open cell, and then of each node's Surplus.

  Records paths_;
  Records gradients_;
  /// The nodes' heat, and then the edges' fluxes. The donors share this memory, and are not needed
  /// by then.
  NumArray<Real2> node_work_;
  Records donors_;
  Records
      fluxes_;  ///< They share the memory of the gradients, which are found after their last use.
  Records acceptors_;
  NumArray<Real> new_volumes_;
  Halo<Real3> copies_;
  std::optional<Interfaces<G>> interfaces_;
};

}  // namespace remap

template <Geometry G>
std::unique_ptr<Remap> make_remap(Core& core, const remap::Layout& layout) {
  return std::make_unique<remap::Transport<G>>(core, layout);
}

}  // namespace rankine
