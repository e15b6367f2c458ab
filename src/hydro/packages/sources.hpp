// The packages that do work on the material. Both count it as `source_work`.
#pragma once

#include "hydro/packages/package.hpp"

namespace rankine {

/// The heating that keeps the Taylor-Green vortex steady.
std::unique_ptr<Package> make_taylor_green_source(Core& core);

/// Adds up the work of gravity. The node update and the model apply its forces.
std::unique_ptr<Package> make_gravity_work(Core& core);

}  // namespace rankine
