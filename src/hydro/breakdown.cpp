#include "hydro/breakdown.hpp"

#include <fmt/format.h>

#include "accel/reducers.hpp"
#include "comm/together.hpp"
#include "hydro/host_geometry.hpp"
#include "hydro/wording.hpp"

namespace rankine {
namespace {

Error breakdown(const Mesh& mesh, const HostState& state, Cell cell, Moment moment,
                const std::string& what) {
  Point centre = Mesh::mean_position(mesh.vertices(cell), state.position);
  if (!is_finite(centre)) centre = mesh.centre(cell);
  return {ExitCode::breakdown,
          fmt::format("{} {} in cycle {}, at t = {:.6g}. Try a lower time.cfl, a finer or more "
                      "regular mesh there, or an earlier time.end: a mesh that moves with the "
                      "material cannot follow it through strong shear or into no volume.",
                      describe(mesh, cell, centre), what, moment.cycle, moment.time)};
}

}  // namespace

void check_cells(const Mesh& mesh, const HostState& state, Real drift, Moment moment) {
  together(mesh.comm, [&] {
    std::vector<Real3> moved = state.position;
    for (std::size_t n = 0; n < moved.size(); ++n)
      moved[n] = madd(drift, state.velocity[n], moved[n]);
    for (Index c = 0; c < mesh.cells().size(); ++c) {
      const double volume = cell_volume(mesh.dimension, corner_points(mesh.corners[c], moved));
      if (!std::isfinite(volume) || !std::isfinite(state.energy[c])) {
        throw breakdown(mesh, state, {c}, moment, "took a value that is not finite");
      }
      if (volume <= 0) throw breakdown(mesh, state, {c}, moment, "inverted");
    }
  });
}

void report_collapse(const Mesh& mesh, const HostState& state, double dt, Moment moment) {
  std::vector<double> squeeze;
  Min<double> least;
  for (const Corners& corners : mesh.corners) {
    squeeze.push_back(cell_thickness(mesh.dimension, corner_points(corners, state.position)) /
                      cell_thickness(mesh.dimension, corner_points(corners, mesh.positions)));
    least.add(squeeze.back());
  }
  const double worst = mesh.comm.all_reduce(least).value();
  together(mesh.comm, [&] {
    const auto cell = static_cast<Index>(std::ranges::find(squeeze, worst) - squeeze.begin());
    if (cell == mesh.cells().size()) return;
    throw breakdown(
        mesh, state, {cell}, moment,
        fmt::format("is down to {:.2g} of its thickness, and the time step collapsed to {:.3g}",
                    worst, dt));
  });
  throw SharedError(
      {ExitCode::breakdown, fmt::format("the time step collapsed in cycle {}", moment.cycle)});
}

}  // namespace rankine
