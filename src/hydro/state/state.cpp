#include "hydro/state/state.hpp"

#include <algorithm>

#include "accel/system/host_loops.hpp"
#include "accel/system/phases.hpp"
#include "hydro/physics/ring.hpp"
#include "hydro/state/host_geometry.hpp"

namespace rankine {

namespace {

template <class T>
std::vector<T> of_each(const std::vector<Material>& materials, T Material::*member) {
  std::vector<T> values(materials.size());
  std::ranges::transform(materials, values.begin(), member);
  return values;
}

Scheme scheme_for(const Problem& problem) {
  Scheme scheme = problem.scheme;
  // The corners on the axis are lighter than the others, and the full damping drags them along.
  if (problem.axisymmetric) scheme.hourglass /= 2;
  return scheme;
}

std::vector<Field<Cell, Real>> find_mass_modes(const Queue& queue, const Mesh& mesh,
                                               bool are_needed) {
  std::vector<Field<Cell, Real>> modes;
  for (std::size_t m = 1; m < 4 && are_needed; ++m) {
    modes.emplace_back(queue, "state::mass_modes",
                       tabulate_on_host("state::mass_modes", mesh.corners.size(), [&](Index c) {
                         const CornerPoints x = corner_points(mesh.corners[c], mesh.positions);
                         const Ring<double> ring =
                             ring_of(to_modes(CornerVectors<double, 4>{x[0], x[1], x[2], x[3]}));
                         return static_cast<Real>(ring.share[m] / ring.volume);
                       }));
  }
  return modes;
}

}  // namespace

State::State(const Queue& run_queue, const Mesh& mesh, const Problem& problem,
             const HostState& host, const Point& support)
    : StateFields(make_state_fields<Field>(
          [&]<class Item, class T>(const FieldInfo<Item, T>& info,
                                   const HostField<Item, T>& values) {
            const Phase phase("setup::state");
            return Field<Item, T>(run_queue, std::string("state::") + info.name, values);
          },
          host)),
      queue(run_queue),
      periodic_copies(queue, "state::periodic_copies", mesh.nodes(), mesh.periodic.copies()),
      geometry(problem.geometry(mesh.dimension)),
      gravity(vector_cast<Real>(problem.gravity)),
      supported_gravity(vector_cast<Real>(support)),
      has_strength(problem.has_strength()),
      can_tear(problem.can_tear()),
      heats_by_plastic_work(std::ranges::any_of(problem.materials,
                                                [](const Material& material) {
                                                  return material.strength.johnson_cook.applies() &&
                                                         !has_isentrope(material.eos);
                                                })),
      scheme(scheme_for(problem)),
      first_material(problem.materials.front().eos),
      materials(queue, "state::materials", of_each(problem.materials, &Material::eos)),
      strengths(queue, "state::strengths", of_each(problem.materials, &Material::strength)),
      mass_modes(find_mass_modes(queue, mesh, problem.axisymmetric && !(support == Point{}))),
      fall(queue, "state::fall", support == Point{} ? 0 : mesh.cells().size()),
      fall_velocity(queue, "state::fall_velocity", fall.size()),
      part_starts(queue, "state::part_starts",
                  host.mixed.size() > 0 ? host.mixed.starts : HostArray<Index>()),
      parts(queue, "state::parts", host.mixed.values),
      mixed_cells(queue, "state::mixed_cells", mesh.cells(), std::vector<Cell>()),
      mixed_pressure(queue, "state::mixed_pressure", 0),
      mixed_sound_speed_squared(queue, "state::mixed_sound_speed_squared", 0),
      mixed_fastest_speed_squared(queue, "state::mixed_fastest_speed_squared", 0) {
  if (fall.size() == 0) return;
  if (!host.fall.empty()) fall.copy_from(host.fall);
  fall_velocity.copy_from(
      !host.fall.empty()
          ? host.fall_velocity
          : tabulate_on_host("state::fall", fall.size(), [&](Index c) {
              const Point velocity = Mesh::mean_position(mesh.vertices(Cell{c}), host.velocity);
              return static_cast<Real>(dot(velocity, support) / dot(support, support));
            }));
}

State State::copy() const {
  const auto detach = []<class Array>(Array& array) {
    const Array shared = std::exchange(array, Array(array.queue(), array.label(), array.size()));
    array.copy_from(shared);
  };
  State made = *this;
  made.is_copy = true;
  for_each_state_field(
      {has_strength, geometry}, [&](const auto& /*info*/, auto& field) { detach(field); }, made);
  detach(made.part_starts);
  detach(made.parts);
  made.mixed_cells = {queue, mixed_cells.name(), cells(), mixed_cells.to_host()};
  return made;
}

std::vector<bool> State::solid_cells() const {
  std::vector<bool> is_solid(cells().size());
  if (!has_strength) return is_solid;
  const std::vector<Strength> table = strengths.to_host();
  const HostArray<MaterialId> ids = material.to_host_array();
  for (std::size_t c = 0; c < ids.size(); ++c) is_solid[c] = table[ids[c]].shear_modulus > 0;
  return is_solid;
}

void State::start_mixing() {
  has_mixed_cells = true;
  for (Field<Cell, Real>* const field :
       {&mixed_pressure, &mixed_sound_speed_squared, &mixed_fastest_speed_squared})
    *field = {queue, field->label(), cells()};
}

void State::find_mixed_cells() {
  const Mixtures lists = mixtures();
  mixed_cells.select(KOKKOS_LAMBDA(Cell c) { return !lists[c].empty(); });
}

HostState State::to_host() const {
  HostState host{
      make_state_fields<HostField>(
          [](const auto& /*info*/, const auto& field) { return field.to_host_array(); }, *this),
      {},
      {has_strength, geometry},
      supported_gravity};
  host.fall = fall.to_host_array();
  host.fall_velocity = fall_velocity.to_host_array();
  if (part_starts.size() == 0) return host;
  // The ghost cells, which follow this rank's own, are left out.
  host.mixed = {part_starts.to_host_array(), parts.to_host_array()};
  host.mixed.starts.resize(cells().size() + 1);
  host.mixed.values.resize(host.mixed.starts.back());
  return host;
}

}  // namespace rankine
