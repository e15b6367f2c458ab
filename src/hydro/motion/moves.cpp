#include "hydro/motion/moves.hpp"

#include "accel/reduce.hpp"
#include "hydro/models/models.hpp"
#include "hydro/motion/thresholds.hpp"
#include "hydro/remap/fast/cell_fluxes.hpp"

namespace rankine::motion {

struct PlaceOnWay {
  remap::NodeVectors position;
  remap::Towards target;
  FieldView<Node, Real3> waypoint;

  RANKINE_FUNCTION void operator()(Node node) const {
    waypoint[node] = target(node, position[node]);
  }
};

/// Finds the lesser of each cell's volumes at the two ends of its nodes' paths.
template <Geometry G>
struct MeasureLesserVolume {
  static constexpr int D = dimension_of<G>;

  remap::MeshView<G> mesh;
  remap::RecordView paths;
  Real* volumes;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& cells) const {
    remap::Shape<T, D> from;
    remap::Shape<T, D> to;
    RANKINE_UNROLL
    for (int axes = 0; axes < mesh.corners; ++axes) {
      const auto path = paths.gather<0, 2 * D>(mesh.nodes(cells, axes));
      from[axes] = path.template vector<D>(remap::PathRecord<D>::from);
      to[axes] = path.template vector<D>(remap::PathRecord<D>::to);
    }
    cells.store(volumes, lesser(remap::volume_of<G, T>(remap::shape_of<T, D>(from)),
                                remap::volume_of<G, T>(remap::shape_of<T, D>(to))));
  }
};

struct FindCrushedCell {
  ArrayView<const Real> at_ends;
  ArrayView<const Real> on_way;

  RANKINE_FUNCTION void operator()(Index c, Max<int>& found) const {
    found.add(at_ends[c] > 0 && on_way[c] >= Real(least_volume_on_way) * at_ends[c] ? 0 : 1);
  }
};

namespace {

void place_on_way(const Core& core, const remap::Towards& target,
                  const Field<Node, Real3>& waypoint) {
  for_each(core.state.queue, "motion::way", core.state.nodes(),
           PlaceOnWay{core.state.position.read(), target, waypoint.write()});
  core.boundaries.return_to_curved_walls(waypoint);
}

void measure_lesser_volumes(const State& state, Remap& remap, const remap::NodeVectors& from,
                            const remap::NodeVectors& to, const NumArray<Real>& volumes) {
  const remap::Records& paths = remap.fill_paths({from, 1}, {to, 1});
  with_geometry(state.geometry, [&]<Geometry G>(std::integral_constant<Geometry, G>) {
    for_each_batch(state.queue, "motion::volumes", state.cells().size(),
                   MeasureLesserVolume<G>{remap.mesh().view<G>(), paths.view(), volumes.data()});
  });
}

Outcome complete_move(const Core& core, Remap& remap, const remap::NodeVectors& target) {
  if (core.gaps) core.gaps->trade_for_move(target);
  remap.move();
  return Outcome::moved;
}

}  // namespace

bool way_is_clear(Core& core, Remap& remap, const remap::NodeVectors& target) {
  const State& state = core.state;
  const Field<Node, Real3> waypoint(state.queue, "motion::waypoint", state.nodes());
  const NumArray<Real> at_ends(state.queue, "motion::end_volumes", state.cells().size());
  const NumArray<Real> on_way(state.queue, "motion::way_volumes", state.cells().size());
  measure_lesser_volumes(state, remap, state.position.read(), target, at_ends);
  for (int joint = 1; joint < parts_of_way; ++joint) {
    place_on_way(core, {target, static_cast<Real>(joint) / parts_of_way}, waypoint);
    measure_lesser_volumes(state, remap, waypoint.read(), waypoint.read(), on_way);
    const auto crushed = reduce<Max<int>>(state.queue, "motion::crushed", Range(on_way.size()),
                                          FindCrushedCell{at_ends.read(), on_way.read()});
    if (core.mesh.comm.any(crushed.value() > 0)) return false;
  }
  return true;
}

Outcome move_by_share(Core& core, Remap& remap, remap::Towards target) {
  const Field<Node, Real3> waypoint(core.state.queue, "motion::waypoint", core.state.nodes());
  for (int trial = 0; trial < most_corrections; ++trial) {
    place_on_way(core, target, waypoint);
    const Real loss = remap.sweep({waypoint.read(), 1});
    if (loss <= remap::most_in_move) return complete_move(core, remap, waypoint.read());
    if (!std::isfinite(loss)) break;
    target.share *= Real(loss_in_piece) / loss;
  }
  return Outcome::failed;
}

Outcome move_towards(Core& core, Remap& remap, const remap::NodeVectors& target, Real loss) {
  if (loss <= remap::most_in_move) return complete_move(core, remap, target);
  if (!std::isfinite(loss)) return Outcome::failed;
  return move_by_share(core, remap, {target, Real(loss_in_piece) / loss});
}

Outcome move_to(Core& core, Remap& remap, const remap::NodeVectors& target, Real loss) {
  for (int piece = 0; piece < most_pieces; ++piece) {
    const Outcome outcome = move_towards(core, remap, target, loss);
    if (outcome == Outcome::failed || loss <= remap::most_in_move) return outcome;
    loss = remap.sweep({target, 1});
  }
  return Outcome::failed;
}

}  // namespace rankine::motion
