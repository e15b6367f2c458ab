// The list of the models, and the choice of one at run time.
#pragma once

#include <type_traits>

#include "hydro/models/general_fluid.hpp"
#include "hydro/models/solid.hpp"

#define RANKINE_MODELS(MODEL)                 \
  MODEL(Fluid<4>)                             \
  MODEL(Fluid<8>)                             \
  MODEL(GeneralFluid<Geometry::planar>)       \
  MODEL(GeneralFluid<Geometry::axisymmetric>) \
  MODEL(GeneralFluid<Geometry::spatial>)      \
  MODEL(Solid<Geometry::planar>)              \
  MODEL(Solid<Geometry::axisymmetric>)        \
  MODEL(Solid<Geometry::spatial>)

namespace rankine {

/// Returns `use(std::type_identity<Model>())`, for the simplest model that suits the state.
template <class Use>
auto with_model(const State& state, const Use& use) {
  const bool simple = state.geometry != Geometry::axisymmetric &&
                      state.supported_gravity == Real3{} && !state.has_mixed_cells &&
                      !state.has_strength && !state.can_tear;
  if (simple && state.geometry == Geometry::planar) return use(std::type_identity<Fluid<4>>());
  if (simple) return use(std::type_identity<Fluid<8>>());
  return with_geometry(state.geometry, [&]<Geometry G>(std::integral_constant<Geometry, G>) {
    return state.has_strength ? use(std::type_identity<Solid<G>>())
                              : use(std::type_identity<GeneralFluid<G>>());
  });
}

}  // namespace rankine
