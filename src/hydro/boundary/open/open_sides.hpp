#pragma once

#include "hydro/boundary/host/sides.hpp"
#include "hydro/boundary/open/crossing.hpp"
#include "hydro/progress.hpp"
#include "hydro/state/state.hpp"

namespace rankine {

/// The sides through which material enters and leaves an Eulerian mesh. Each face has a state
/// outside it. That state loads the face in each step, and fills what the face has swept at each
/// remap. Everything is collective.
class OpenSides {
 public:
  /// `loads` are those of the Boundaries. `host` has what a checkpoint has kept, if anything.
  OpenSides(const Mesh& mesh, const Problem& problem, const State& state,
            const BoundaryLayout& layout, const Drives& drives, const NumArray<Real4>& loads,
            const HostState& host);

  /// Whether `before_step` needs a flushed state. An inflow alone does not.
  bool reads_cells() const { return !sides_.sides.empty(); }

  /// The mixed cells must have their pressures by now.
  void before_step(const Progress& progress, Real dt);
  /// It may shorten the next step.
  void after_step(Progress& progress) const;

  /// In the order of the mesh's outer faces.
  ArrayView<const Crossing> crossings() const { return crossings_.read(); }
  void save(HostState& host) const;

 private:
  void follow_jets(double interval) const;

  const Mesh& mesh_;
  const State& state_;
  const Drives& drives_;
  OpenFaces faces_;
  OpenSideList sides_;
  std::vector<Face> outer_faces_;
  bool is_evaluated_ = false;
  NumArray<OpenFace> device_faces_;
  NumArray<StateOutside> states_;
  NumArray<Crossing> crossings_;
  NumArray<Real4> loads_;
};

}  // namespace rankine
