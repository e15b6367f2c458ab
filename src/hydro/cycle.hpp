#pragma once

#include <memory>

#include "hydro/boundaries.hpp"
#include "hydro/state.hpp"

namespace rankine {

/// One way to take the state through a step. A step is `find_forces`, then `update`.
class Cycle {
 public:
  virtual ~Cycle() = default;

  /// Returns the largest rate of this rank's cells: one over the next step's limit. The positions,
  /// velocities and energies are still those of the step's start.
  virtual Real find_forces(Real dt) = 0;

  virtual void update(double time, Real dt) = 0;

  /// Does whatever `update` has put off, so that the state can be read. The run goes on to the
  /// same bits whether or not this is called.
  virtual void settle() {}
};

enum class ForceAssembly { gather, atomic };

/// N is the number of corners: 4 or 8. Collective.
template <std::size_t N>
std::unique_ptr<Cycle> make_plain_cycle(const Mesh& mesh, State& state, Boundaries& boundaries,
                                        ForceAssembly assembly);
template <std::size_t N, bool Storing>
std::unique_ptr<Cycle> make_fused_cycle(const Mesh& mesh, State& state, Boundaries& boundaries);

}  // namespace rankine
