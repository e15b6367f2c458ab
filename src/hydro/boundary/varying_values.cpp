#include "hydro/boundary/varying_values.hpp"

#include "accel/system/host_loops.hpp"
#include "hydro/state/breakdown.hpp"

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

VaryingValues::VaryingValues(const Mesh& mesh, const Queue& queue, const BoundaryLayout& layout,
                             const Drives& drives)
    : mesh_(mesh),
      drives_(drives),
      sites_(list_sites(mesh, layout)),
      any_(mesh.comm.any(!sites_.empty())),
      values_(queue, "boundary::values",
              drives.condition_count() + (!sites_.empty() && sites_.back().corner < 0
                                              ? static_cast<Index>(layout.nodes.size())
                                              : 0)),
      side_queue_(queue.runner()),
      device_sites_(queue, "boundary::sites", sites_),
      positions_(queue, "boundary::site_positions", device_sites_.size(), Memory::pinned),
      results_(queue, "boundary::results", drives.condition_count() + device_sites_.size(),
               Memory::pinned),
      arrived_(queue, "boundary::arrived", results_.size()) {}

void VaryingValues::locate(const Positions& start, Real dt) const {
  if (!drives_.any()) return;
  side_queue_.follow(values_.queue());
  const int dimension = mesh_.dimension;
  const auto sites = device_sites_.read();
  const Positions midstep = start.after(dt / 2);
  const auto located = positions_.write();
  // A pressure belongs to the middle of the step, and a velocity to its end.
  for_each(
      side_queue_, "boundary::locate_sites", Range(sites.size()), KOKKOS_LAMBDA(Index s) {
        const Site& site = sites[s];
        const Node node = site.nodes[0];
        located[s] =
            site.corner >= 0
                ? centre_of_pressure(dimension, midstep(site.nodes), site.corner)
                : vector_cast<double>(madd(dt / 2, midstep.velocity[node], midstep[node])) -
                      site.shift;
      });
}

void VaryingValues::evaluate(double time, Real dt, const NumArray<Real4>& corner_loads) const {
  if (!drives_.any()) return;
  const Queue& queue = values_.queue();
  const Stage stage(queue, "boundary::formulas");
  const Index conditions = drives_.condition_count();
  side_queue_.barrier();
  std::ranges::copy(drives_.values(time, dt), results_.data());
  const auto at_sites = [&] {
    for_each_on_host("boundary::formulas", Blocks(sites_.size(), 256), [&](Index s) {
      if (sites_[s].is_held) return;
      results_.data()[conditions + s] =
          drives_.value(sites_[s].condition, positions_.data()[s], time, dt);
    });
  };
  try {
    if (any_) together(mesh_.comm, at_sites);
  } catch (const Error& error) {
    throw formula_failure(error);
  }
  copy_bytes(side_queue_, arrived_.data(), results_.data(), results_.size() * sizeof(Real4));
  queue.follow(side_queue_);

  const auto sites = device_sites_.read();
  const auto found = arrived_.read();
  const auto loads = corner_loads.write();
  const auto values = values_.write();
  for_each(
      queue, "boundary::apply_values", Range(found.size()), KOKKOS_LAMBDA(Index i) {
        if (i < conditions) {
          values[i] = found[i];
        } else {
          const Site& site = sites[i - conditions];
          (site.corner >= 0 ? loads[site.index] : values[conditions + site.index]) = found[i];
        }
      });
}

}  // namespace rankine
