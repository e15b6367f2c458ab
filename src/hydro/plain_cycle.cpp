// The cycle as a textbook has it. Read this first. fused_cycle.hpp computes the same thing, but
// moves less data. The Model is the physics of one cell: models/fluid.hpp has the simplest.

#include "hydro/lagrange/corner_forces.hpp"
#include "hydro/lagrange/cycle.hpp"
#include "hydro/lagrange/node_update.hpp"
#include "hydro/lagrange/plain_stages.hpp"
#include "hydro/models/models.hpp"

namespace rankine {
namespace {

template <class Model>
class PlainCycle final : public Cycle {
 public:
  void advance(TimeStep& step) override {
    const Real dt = step.dt();

    // 1. Move the nodes to the middle of the step.
    plain::drift(state_.position, state_.velocity, dt / 2, midstep_);

    // 2. There, find each cell's forces on its corners, and the longest step that it allows.
    const Real largest_rate =
        plain::find_forces<Model>(state_, cell_nodes_, midstep_, dt, forces_.at_corners());

    // 3. Agree with the other ranks on the next time step, and stop if a cell has inverted.
    step.limit_next_step(largest_rate);
    if (step.has_broken_down()) return;

    // 4. Sum the forces at the nodes, and accelerate the nodes.
    update_nodes("plain::accelerate", state_, forces_.assemble(), dt, new_velocity_);

    // 5. Apply the boundary conditions to the new velocities.
    boundaries_.apply({step.start(), dt, midstep_, state_.velocity, new_velocity_});

    // 6. Update the internal energy by the work that the cells and the boundaries have done.
    plain::update_energy<Model::corners>(state_, cell_nodes_, forces_.at_corners(), new_velocity_,
                                         dt);
    boundaries_.count_work();

    // 7. Move the nodes to the end of the step.
    plain::drift(midstep_, new_velocity_, dt / 2, state_.position);
    std::swap(state_.velocity, new_velocity_);
  }

  Real initial_step_rate() override {
    return plain::find_forces<Model>(state_, cell_nodes_, state_.position, 0, forces_.at_corners());
  }

  PlainCycle(Topology& topology, State& state, Boundaries& boundaries, ForceAssembly assembly)
      : state_(state),
        boundaries_(boundaries),
        cell_nodes_(topology.corner_nodes()),
        midstep_(state.queue, "plain::midstep", state.nodes()),
        new_velocity_(state.queue, "plain::new_velocity", state.nodes()),
        forces_(state.queue, topology, assembly) {}

 private:
  State& state_;
  Boundaries& boundaries_;
  CornerNodes cell_nodes_;
  Field<Node, Real3> midstep_;
  Field<Node, Real3> new_velocity_;
  plain::CornerForces forces_;
};

}  // namespace

template <class Model>
std::unique_ptr<Cycle> make_plain_cycle(Topology& topology, State& state, Boundaries& boundaries,
                                        ForceAssembly assembly) {
  return std::make_unique<PlainCycle<Model>>(topology, state, boundaries, assembly);
}

#define RANKINE_PLAIN_CYCLE(Model)                                                        \
  template std::unique_ptr<Cycle> make_plain_cycle<Model>(Topology&, State&, Boundaries&, \
                                                          ForceAssembly);
RANKINE_MODELS(RANKINE_PLAIN_CYCLE)

}  // namespace rankine
