#include "hydro/motion/smoothed_mesh.hpp"

#include "hydro/motion/thresholds.hpp"
#include "hydro/remap/fast/cell_fluxes.hpp"

namespace rankine::motion {

struct CopyPositions {
  remap::NodeVectors from;
  FieldView<Node, Real3> to;

  RANKINE_FUNCTION void operator()(Node node) const { to[node] = from[node]; }
};

SmoothedMesh::SmoothedMesh(Core& core, const remap::Layout& layout, Remap& remap,
                           const Drift& drift)
    : core_(core),
      remap_(remap),
      drift_(drift),
      rezone_(core, layout, remap),
      target_(core.state.queue, "remap::target", core.state.nodes()) {}

bool SmoothedMesh::is_distorted() const {
  core_.cycle->flush();
  return rezone_.least_quality() < good_quality;
}

bool SmoothedMesh::aim_at_smoother(Pace pace) {
  core_.cycle->flush();
  remap::copy_own(core_.state.position, target_);
  aim(pace, steps_per_smoothing);
  return loss_ <= remap::most_in_move;
}

void SmoothedMesh::note_start_of_step() const {
  core_.cycle->flush();
  remap::copy_own(core_.state.position, target_);
}

void SmoothedMesh::aim_at_start_of_step() {
  core_.cycle->flush();
  for_each(core_.state.queue, "motion::start", core_.state.nodes(),
           CopyPositions{drift_.follow(target_.read()), target_.write()});
  aim(Pace::of_flow, 1);
}

void SmoothedMesh::aim(Pace pace, int sweeps) {
  rezone_.smooth(target_, sweeps);
  shorten_moves(core_, longest_move(core_, pace, sweeps), target_);
  loss_ = remap_.sweep({target_.read(), 1});
}

// The target of a crushed cell may be inside out. The mesh then goes only part of the way.
Outcome SmoothedMesh::move() {
  const remap::NodeVectors target = target_.read();
  return loss_ <= remap::most_in_move || !way_is_clear(core_, remap_, target)
             ? move_towards(core_, remap_, target, loss_)
             : move_to(core_, remap_, target, loss_);
}

}  // namespace rankine::motion
