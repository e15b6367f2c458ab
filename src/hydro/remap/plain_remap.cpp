// The remap as a textbook has it, for one material. Read this first. fast/transport.hpp computes
// the same thing, but moves less data. Every loop is a gather: a donor stores what leaves it, and
// its neighbour reads that.

#include "hydro/remap/plain_stages.hpp"
#include "hydro/remap/remap.hpp"

namespace rankine {
namespace {

template <Geometry G>
class PlainRemap final : public Remap {
 public:
  Real sweep(const State& state, const remap::NodeVectors& target) override {
    // 1. Note where each node is, where it is to go, and its velocity. The ghosts need that too.
    plain::copy_nodes(state, target, nodes_);
    topology_.synchronize_positions(nodes_.from);
    topology_.synchronize_positions(nodes_.to);
    topology_.synchronize(nodes_.velocity);

    // 2. Find each cell's density of mass and of internal energy.
    plain::find_densities(mesh_, state, nodes_, densities_);
    topology_.synchronize(densities_);

    // 3. From their slopes, find the mass and the energy that each side sweeps out of its cell.
    const auto largest_loss = plain::find_fluxes(mesh_, state, nodes_, densities_, fluxes_);
    return topology_.mesh().comm.all_reduce(largest_loss).value();
  }

  void move(State& state) override {
    // 4. Add what has come to what has stayed, and find the mass that moves between the corners.
    topology_.synchronize(fluxes_);
    plain::gather_cells(mesh_, state, nodes_, fluxes_, acceptors_);
    topology_.synchronize(acceptors_);

    // 5. Find the nodes' new masses, and the slopes of their velocities.
    plain::find_profiles(mesh_, edges_, state, nodes_, acceptors_, profiles_);
    topology_.synchronize(profiles_);

    // 6. Carry momentum along the edges, and move the nodes.
    plain::mix_momentum(mesh_, edges_, state, nodes_, acceptors_, profiles_, heat_);
    topology_.synchronize(nodes_.velocity);
    copy_own(nodes_.velocity, state.velocity);
    copy_own(nodes_.to, state.position);

    // 7. Apply the boundary conditions, and give the cells the kinetic energy that has been lost.
    boundaries_.after_remap(state, heat_.write());
    plain::add_heat(mesh_, state, acceptors_, heat_);
  }

  PlainRemap(remap::Workspace& work, const State& state, Boundaries& boundaries)
      : topology_(work.topology),
        boundaries_(boundaries),
        mesh_(work.mesh<G>()),
        edges_(topology_.connectivity<Node, Node>()),
        nodes_{{state.queue, "plain::from", topology_.all<Node>()},
               {state.queue, "plain::to", topology_.all<Node>()},
               {state.queue, "plain::velocity", topology_.all<Node>()}},
        densities_(state.queue, "plain::densities", topology_.all<Cell>()),
        fluxes_(state.queue, "plain::fluxes", topology_.all<Cell>()),
        acceptors_(state.queue, "plain::acceptors", topology_.all<Cell>()),
        profiles_(state.queue, "plain::profiles", topology_.all<Node>()),
        heat_(state.queue, "plain::heat", state.nodes()) {}

 private:
  Topology& topology_;
  Boundaries& boundaries_;
  remap::MeshView<G> mesh_;
  ConnectivityView<Node, Node> edges_;
  plain::MovingNodes nodes_;
  Field<Cell, plain::Amounts> densities_;
  Field<Cell, plain::Fluxes> fluxes_;
  Field<Cell, plain::Acceptor<G>> acceptors_;
  Field<Node, plain::Profile<G>> profiles_;
  Field<Node, Real2> heat_;
};

}  // namespace

std::unique_ptr<Remap> make_plain_remap(remap::Workspace& work, const State& state,
                                        Boundaries& boundaries) {
  return with_geometry(state.geometry, [&]<Geometry G>(std::integral_constant<Geometry, G>) {
    return std::unique_ptr<Remap>(std::make_unique<PlainRemap<G>>(work, state, boundaries));
  });
}

}  // namespace rankine
