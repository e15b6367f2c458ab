#include "hydro/boundary/varying_values.hpp"

#include "accel/system/host_loops.hpp"
#include "hydro/state/breakdown.hpp"
#include "hydro/state/positions.hpp"

namespace rankine {
namespace {

std::vector<VaryingValues::Site> list_sites(const Mesh& mesh, const BoundaryLayout& layout) {
  std::vector<VaryingValues::Site> sites;
  const int corners = corner_count(mesh.dimension - 1);
  for (Index t = 0; t < std::ssize(layout.faces) * corners; ++t) {
    const BoundaryTerm& term = layout.terms[t];
    if (term.varies && term.type == BoundaryCondition::Type::pressure)
      sites.push_back({layout.faces[t / corners].corners, t % corners, term.condition, t, {}});
  }
  for (Index i = 0; i < std::ssize(layout.nodes); ++i) {
    const Node node = layout.nodes[i];
    const BoundaryTerm* last = nullptr;
    for (const Index t : layout.plan.node_terms[node.index]) {
      const BoundaryTerm& term = layout.terms[t];
      if (term.type == BoundaryCondition::Type::velocity &&
          (last == nullptr || term.condition > last->condition))
        last = &term;
    }
    if (last == nullptr || !last->varies) continue;
    const PeriodicNode* const image = mesh.periodic.find(node);
    sites.push_back({{node, node, node, node},
                     -1,
                     last->condition,
                     i,
                     image != nullptr ? mesh.periodic.shift(image->offset) : Point{},
                     layout.drives[i].share == 0});
  }
  return sites;
}

}  // namespace

VaryingValues::VaryingValues(const Mesh& mesh, const Queue& queue, const BoundaryLayout& layout)
    : mesh_(mesh),
      sites_(list_sites(mesh, layout)),
      any_(mesh.comm.any(!sites_.empty())),
      node_values_(!sites_.empty() && sites_.back().corner < 0
                       ? static_cast<Index>(layout.nodes.size())
                       : 0),
      device_sites_(queue, "boundary::sites", sites_),
      positions_(queue, "boundary::site_positions", device_sites_.size()),
      results_(queue, "boundary::site_values", device_sites_.size()) {}

void VaryingValues::evaluate(const Drives& drives, const NodeStep& step,
                             const NumArray<Real4>& corner_loads,
                             const NumArray<Real4>& values) const {
  if (!any_) return;
  const Queue& queue = values.queue();
  const Stage stage(queue, "boundary::formulas");
  const int dimension = mesh_.dimension;
  const auto sites = device_sites_.read();
  const Positions midstep{step.midstep_position.read(), step.old_velocity.read(), 0};
  const Positions step_end = midstep.after(step.dt / 2);
  const auto located = positions_.write();
  // A pressure belongs to the middle of the step, and a velocity to its end.
  for_each(
      queue, "boundary::locate_sites", Range(sites.size()), KOKKOS_LAMBDA(Index s) {
        const Site& site = sites[s];
        located[s] = site.corner >= 0
                         ? centre_of_pressure(dimension, midstep(site.nodes), site.corner)
                         : step_end(site.nodes[0]) - site.shift;
      });
  const std::vector<Point> positions = positions_.to_host();
  std::vector<Real4> results(positions.size());
  try {
    together(mesh_.comm, [&] {
      for_each_on_host("boundary::formulas", Blocks(results.size(), 1024), [&](Index s) {
        if (sites_[s].is_held) return;
        results[s] = drives.value(sites_[s].condition, positions[s], step.time, step.dt);
      });
    });
  } catch (const Error& error) {
    throw formula_failure(error);
  }
  results_.copy_from(results);
  const auto found = results_.read();
  const auto loads = corner_loads.write();
  const auto at_nodes = values.write();
  const Index first_node = values.size() - node_values_;
  for_each(
      queue, "boundary::apply_sites", Range(sites.size()), KOKKOS_LAMBDA(Index s) {
        (sites[s].corner >= 0 ? loads[sites[s].index] : at_nodes[first_node + sites[s].index]) =
            found[s];
      });
}

}  // namespace rankine
