#pragma once

#include "hydro/flops.hpp"
#include "hydro/remap/mixed/gather.hpp"
#include "hydro/remap/mixed/part_lists.hpp"

namespace rankine::remap {

struct IsAtInterface {
  FieldView<Cell, const Real> new_volumes;
  RANKINE_FUNCTION bool operator()(Cell c) const { return Flagged<Real>{new_volumes[c]}.flag(); }
};

template <Geometry G>
struct RemapViews {
  MeshView<G> mesh;
  RecordView paths, donors, fluxes;
};

/// The part of a remap that only several materials need. Its kernels run over two groups: the mixed
/// cells, and the cells that may become mixed. Everything is collective.
template <Geometry G>
class Interfaces {
  static constexpr int D = dimension_of<G>;
  static constexpr flops::Remap flops_each = flops::of_remap(G);
  /// The numbers that a cell reads for its shape, if it shares its nodes with as many cells as one
  /// in a layer does.
  static constexpr int cell_numbers = 4 * D + corners_in<G>;
  /// These kernels wait on chains of loads, so they gain from more threads with fewer registers.
  static constexpr unsigned registers = 128;

 public:
  Interfaces(Topology& topology, State& state, const RemapViews<G>& views)
      : views_(views),
        parts_(topology, state),
        at_interface_(state.queue, "remap::interface_cells", state.cells(), std::vector<Cell>()) {}

  // This and `add_heat` touch only half of each part.
  void correct_donors(const State& state) const {
    for_each(
        Stage(state.queue, "remap::mixed_donors", state.mixed_bytes(8) / 2),
        state.mixed_cells.items(),
        MixedDonors<D>{state.material.read(), state.mass.read(), state.mixtures(), views_.donors});
  }

  void correct_fluxes(const State& state) {
    parts_.update_ghosts(state);
    for_each<registers>(Stage(state.queue, "remap::mixed",
                              state.mixed_bytes(cell_numbers + 2 * flux_record_size<D>),
                              flops_each.mixed * state.mixed_cells.size()),
                        state.mixed_cells.items(), MixedFluxes<G>{donors(state), views_.fluxes});
    parts_.update_ghosts(state);
  }

  void gather(State& state, const ArrayView<const Crossing>& crossings,
              const FieldView<Cell, const Real>& new_volumes, const RecordView& acceptors) {
    const Sources<G> sources{donors(state), views_.fluxes, state.mass.read(), state.energy.read(),
                             crossings};
    {
      const Stage stage(state.queue, "remap::interfaces", state.mass.bytes());
      at_interface_.select(IsAtInterface{new_volumes});
    }
    // Each cell's count of parts is cleared, summed, scanned, and read again for the mixed cells.
    const double cells = at_interface_.size();
    const Stage stage(state.queue, "remap::parts",
                      5.0 * sizeof(Index) * state.cells().size() + state.mixed_bytes(0) +
                          2 * cells * sizeof(Real) * (cell_numbers + flux_record_size<D>),
                      flops_each.parts * cells);
    for_each<registers>(stage, at_interface_.items(),
                        CountParts<G>{sources, parts_.start_counting()});
    for_each<registers>(
        stage, at_interface_.items(),
        GatherParts<G>{sources, state.materials.read(), parts_.allocate(), state.material.write(),
                       state.mass.write(), state.energy.write(), acceptors});
    parts_.hand_to(state);
  }

  void add_heat(const State& state, const FieldView<Node, const Real2>& heat) const {
    for_each(Stage(state.queue, "remap::heat_parts", state.mixed_bytes(3 * corners_in<G>) / 2),
             state.mixed_cells.items(),
             HeatParts<G>{views_.mesh, heat, state.materials.read(), state.mixtures()});
  }

 private:
  Donors<G> donors(const State& state) const {
    return {views_.mesh, views_.paths, views_.donors, state.mixtures()};
  }

  RemapViews<G> views_;
  PartLists parts_;
  Group<Cell> at_interface_;
};

}  // namespace rankine::remap
