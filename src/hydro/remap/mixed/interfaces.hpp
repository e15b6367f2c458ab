#pragma once

#include "accel/filter.hpp"
#include "hydro/remap/mixed/gather.hpp"
#include "hydro/remap/mixed/part_lists.hpp"

namespace rankine::remap {

struct IsAtInterface {
  const Real* new_volumes;
  RANKINE_FUNCTION bool operator()(Cell c) const { return new_volumes[c.index] < 0; }
};

/// The part of a remap that only several materials need. Its kernels run over two groups: the mixed
/// cells, and the cells that may become mixed. Everything is collective.
template <Geometry G>
class Interfaces {
 public:
  Interfaces(const Communicator& comm, const Layout& layout, const MeshView<G>& mesh, State& state)
      : state_(state),
        mesh_(mesh),
        parts_(comm, state, layout),
        cells_(state.queue, "remap::interface_cells", state.cells().size()) {
    for (Field<Cell, Real>* const field : {&state.mixed_pressure, &state.mixed_sound_speed_squared,
                                           &state.mixed_fastest_speed_squared})
      *field = {state.queue, field->label(), state.cells()};
  }

  void before_step(Real dt) const {
    run("remap::closure", parts_.mixed_cells(),
        MixedPressures<G>{mixed_cells(), dt, state_.mixed_pressure.write(),
                          state_.mixed_sound_speed_squared.write(),
                          state_.mixed_fastest_speed_squared.write()});
  }

  void after_step() const {
    run("remap::share_work", parts_.mixed_cells(),
        ShareWork<G>{mixed_cells(), state_.material.write(),
                     state_.mixed_fastest_speed_squared.write()});
  }

  void correct_donors(const RecordView& donors) const {
    run("remap::mixed_donors", parts_.mixed_cells(),
        MixedDonors<dimension_of<G>>{state_.material.read(), state_.mass.read(), state_.mixtures(),
                                     donors});
  }

  void correct_fluxes(const RecordView& paths, const RecordView& donors, const RecordView& fluxes) {
    parts_.update_ghosts();
    run("remap::mixed", parts_.mixed_cells(),
        MixedFluxes<G>{{mesh_, paths, donors, state_.mixtures()}, fluxes});
    parts_.update_ghosts();
  }

  void gather(const RecordView& paths, const RecordView& donors, const RecordView& fluxes,
              const ArrayView<const Crossing>& crossings, const Real* new_volumes,
              const RecordView& acceptors) {
    const Stage stage(state_.queue, "remap::parts");
    const Sources<G> sources{{mesh_, paths, donors, state_.mixtures()},
                             fluxes,
                             state_.mass.read(),
                             state_.energy.read(),
                             crossings};
    const Index count =
        filter("remap::interface_cells", state_.cells(), IsAtInterface{new_volumes}, cells_);
    const ArrayView<const Cell> cells(cells_.data(), count);
    for_each(state_.queue, "remap::count_parts", cells,
             CountParts<G>{sources, parts_.new_counts().write()});
    for_each(
        state_.queue, "remap::gather_parts", cells,
        GatherParts<G>{sources, state_.materials.data(), parts_.allocate(), state_.material.write(),
                       state_.mass.write(), state_.energy.write(), acceptors});
    parts_.accept();
  }

  void add_heat(const Real2* heat) const {
    run("remap::heat_parts", parts_.mixed_cells(),
        HeatParts<G>{mesh_, heat, state_.materials.data(), state_.mixtures()});
  }

  /// Call this after the state's parts have been replaced.
  void adopt_parts() { parts_.adopt(); }

 private:
  MixedCells<G> mixed_cells() const {
    return {mesh_,
            state_.position.read(),
            state_.velocity.read(),
            state_.mass.read(),
            state_.energy.read(),
            state_.mixtures(),
            state_.materials.data()};
  }

  template <class Kernel>
  void run(const char* label, const ArrayView<const Cell>& cells, const Kernel& kernel) const {
    const Stage stage(state_.queue, label);
    for_each(state_.queue, label, cells, kernel);
  }

  State& state_;
  MeshView<G> mesh_;
  PartLists parts_;
  NumArray<Cell> cells_;
};

}  // namespace rankine::remap
