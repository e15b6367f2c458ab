#include "hydro/state/snapshot.hpp"

#include "accel/system/host_loops.hpp"
#include "hydro/state/host_geometry.hpp"

namespace rankine {

Snapshot::Snapshot(const Mesh& mesh, const Problem& problem, HostState state)
    : HostState(std::move(state)) {
  divergence = HostArray<Real>();
  node_divergence = HostArray<Real>();
  fall = fall_velocity = HostArray<Real>();
  std::vector<Eos> equations(problem.materials.size());
  std::ranges::transform(problem.materials, equations.begin(), &Material::eos);
  const Geometry geometry = problem.geometry(mesh.dimension);
  for_each_derived_field(
      choice,
      [&](const auto& info, auto& values) {
        values.resize(info.at_nodes ? position.size() : mass.size());
      },
      *this);
  for_each_on_host("snapshot::cells", Blocks(mass.size()), [&](Index c) {
    volume[c] = static_cast<Real>(volume_in(geometry, corner_points(mesh.corners[c], position)));
    density[c] = mass[c] / volume[c];
    pressure[c] =
        mixture_pressure(parts_of(c), equations, material[c], mass[c], energy[c], volume[c]);
    if (choice.has_strength) {
      const Real3x3 upper{{deviator_xx[c], deviator_xy[c], deviator_xz[c]},
                          {0, deviator_yy[c], deviator_yz[c]},
                          {0, 0, -(deviator_xx[c] + deviator_yy[c])}};
      stress[c] = from_upper_triangle(upper) - Real3x3::diagonal(pressure[c]);
    }
  });
}

HostArray<Real> Snapshot::fractions_of(int wanted) const {
  return tabulate_on_host("snapshot::fractions", mass.size(), [&](Index c) -> Real {
    if (parts_of(c).empty()) return material[c] == wanted ? 1 : 0;
    for (const MaterialPart& part : parts_of(c)) {
      if (part.material == wanted) return part.fraction;
    }
    return 0;
  });
}

}  // namespace rankine
