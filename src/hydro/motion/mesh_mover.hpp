#pragma once

#include "hydro/motion/eulerian_mesh.hpp"
#include "hydro/motion/smoothed_mesh.hpp"
#include "hydro/motion/turn_watch.hpp"

namespace rankine {

/// Takes the mesh through the stages of MeshStage, as far as `Problem::motion` allows and the flow
/// demands. Everything is collective. A method that returns false could not keep the mesh valid.
class MeshMover {
 public:
  /// `crossings` are those of the OpenSides. If `is_plain`, it uses the plain remap where it can.
  MeshMover(const Problem& problem, Topology& topology, State& state, Boundaries& boundaries,
            const ArrayView<const Crossing>& crossings, Progress& progress, bool is_plain);

  bool may_remap() const { return problem_.may_remap(); }

  /// Whether a face that cuts this far across its curved wall, in its own lengths, counts as a
  /// crossing.
  bool is_too_deep(Cycle& cycle, double chord) const;

  void before_step(Cycle& cycle);
  /// Moves the mesh if that is due. `has_crossed_wall` says that a node has gone through one.
  bool after_step(Cycle& cycle, const TimeStep& step, bool has_crossed_wall, bool last);
  /// Makes one attempt to mend a flushed mesh at the end of a run, at any pace.
  bool mend(bool has_crossed_wall);

  /// The flushed state that a return of an Eulerian mesh would give, if it needs one and that
  /// succeeds.
  std::optional<HostState> returned_state() const;
  /// The energy that has entered through the open sides.
  double energy_in() const { return remap_ ? remap_->energy_in() : 0; }

 private:
  MeshStage stage() const { return progress_.stage; }
  /// Whether the mesh should be Eulerian, but has a solid, or has found the way back blocked.
  bool is_waiting() const;
  bool has_turned(int score) const;

  void start_remapping(MeshStage first);
  motion::Outcome after_smoothed_step(Cycle& cycle, bool has_crossed_wall, bool last);
  motion::Outcome try_return(motion::Pace pace);
  motion::Outcome smooth(motion::Pace pace);
  /// Counts a remap, and returns whether it has not failed.
  bool record(motion::Outcome outcome);

  const Problem& problem_;
  Topology& topology_;
  State& state_;
  Boundaries& boundaries_;
  ArrayView<const Crossing> crossings_;
  Progress& progress_;
  bool is_plain_;
  bool has_only_walls_;  ///< Whether the fluids have, so that their nodes can be held in place.
  std::optional<motion::TurnWatch> turns_;

  // These exist from the end of the Lagrangian stage.
  std::optional<remap::Workspace> work_;
  std::unique_ptr<Remap> remap_;
  std::optional<motion::Drift> drift_;
  std::optional<motion::SmoothedMesh> smoothed_;
  std::optional<motion::EulerianMesh> eulerian_;
};

}  // namespace rankine
