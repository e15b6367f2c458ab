#include "hydro/boundary/open/open_sides.hpp"

#include "accel/exact_sum.hpp"
#include "hydro/boundary/open/kernel.hpp"
#include "hydro/state/breakdown.hpp"

namespace rankine {
namespace {

/// Integrals over a side of its faces' velocity, less that of the state outside.
class SideFlow {
 public:
  void add(double area, const Point& velocity) {
    const std::array terms{1.0, dot(velocity, velocity), velocity.x, velocity.y, velocity.z};
    for (std::size_t i = 0; i < terms.size(); ++i) sums_[i].add(area * terms[i]);
  }
  void merge(const SideFlow& other) {
    for (std::size_t i = 0; i < sums_.size(); ++i) sums_[i].merge(other.sums_[i]);
  }

  struct Mean {
    Point velocity;
    double
        coherence;  ///< It is 1 if the velocity is the same all over the side, and less otherwise.
  };
  Mean mean() const {
    const double area = sums_[0].value();
    const double squares = sums_[1].value();
    if (!(squares > 0)) return {};
    const Point flux{sums_[2].value(), sums_[3].value(), sums_[4].value()};
    return {flux / area, dot(flux, flux) / (area * squares)};
  }

 private:
  std::array<ExactSum, 5> sums_;
};

/// What the outside of a face takes up in the end. In a duct, any mean flow through the side is a
/// plane wave. In open space, it is one only as far as it is coherent, and only at the faces
/// that it has reached.
Point lasting_jet(const OpenFace& face, const StateOutside& outside, const Crossing& crossing,
                  const SideFlow::Mean& mean, bool is_duct) {
  const Point normal = vector_cast<double>(face.normal);
  const Point excess = vector_cast<double>(crossing.excess);
  const double squared = dot(mean.velocity, mean.velocity);
  const double reached =
      squared > 0 ? std::clamp(dot(excess, mean.velocity) / squared, 0.0, 1.0) : 0;
  Point wave = reached * mean.coherence * mean.coherence * mean.velocity;
  if (is_duct) wave += dot(mean.velocity - wave, normal) * normal;
  const Point jet = excess - wave;
  // An inward flow keeps a resistance of ρu², without which it would feed itself.
  const double inward = greater(-dot(jet + vector_cast<double>(outside.velocity), normal), 0.0);
  const double sound = outside.matter.sound_speed;
  return jet + (inward < sound ? inward * inward / sound : inward) * normal;
}

}  // namespace

OpenSides::OpenSides(const Mesh& mesh, const Problem& problem, const State& state,
                     const BoundaryLayout& layout, const Drives& drives,
                     const NumArray<Real4>& loads, const HostState& host)
    : mesh_(mesh),
      state_(state),
      drives_(drives),
      faces_(mesh, problem, layout),
      sides_(mesh, problem, layout, faces_),
      device_faces_(state.queue, "boundary::open_faces", static_cast<Index>(faces_.faces.size())),
      states_(state.queue, "boundary::outside", device_faces_.size()),
      crossings_(state.queue, "boundary::crossings", device_faces_.size()),
      loads_(loads) {
  std::vector<Crossing> crossings(faces_.faces.size());
  for (std::size_t f = 0; f < crossings.size(); ++f) {
    OpenFace& face = faces_.faces[f];
    face.is_outside_known =
        face.opening != Opening::outflow || sides_.sides[sides_.of_face[f]].lasts;
    outer_faces_.push_back(layout.faces[face.index].face);
    if (host.crossings.empty()) continue;
    const auto& [material, depth, density, energy_density, jet_x, jet_y, jet_z] =
        host.crossings[outer_faces_[f].index];
    crossings[f] = {static_cast<int>(material), depth, density, energy_density, {},
                    {jet_x, jet_y, jet_z}};
  }
  device_faces_.copy_from(faces_.faces);
  crossings_.copy_from(crossings);
}

void OpenSides::save(HostState& host) const {
  host.crossings.resize(mesh_.outer_faces.size());
  const std::vector<Crossing> crossings = crossings_.to_host();
  for (std::size_t f = 0; f < crossings.size(); ++f) {
    const Crossing& kept = crossings[f];
    host.crossings[outer_faces_[f].index] = {static_cast<Real>(kept.material),
                                             kept.depth,
                                             kept.density,
                                             kept.energy_density,
                                             kept.jet.x,
                                             kept.jet.y,
                                             kept.jet.z};
  }
}

void OpenSides::before_step(const Progress& progress, Real dt) {
  const Stage stage(state_.queue, "boundary::open",
                    device_faces_.bytes() + states_.bytes() + 2 * crossings_.bytes());
  if (!std::exchange(is_evaluated_, true) || faces_.vary_in_time) {
    try {
      faces_.evaluate(drives_, progress.time, dt);
    } catch (const Error& error) {
      throw formula_failure(error);
    }
    states_.copy_from(faces_.states);
  }
  const boundary::InsideCells cells{state_.geometry,
                                    state_.position.read(),
                                    state_.velocity.read(),
                                    state_.material.read(),
                                    state_.mass.read(),
                                    state_.energy.read(),
                                    state_.mixed_pressure.read(),
                                    state_.mixed_sound_speed_squared.read(),
                                    state_.mixtures(),
                                    state_.materials.read()};
  for_each(state_.queue, "boundary::open", Range(device_faces_.size()),
           boundary::MeetOutside{cells, device_faces_.read(), states_.read(), crossings_.write(),
                                 loads_.write(), dt, progress.mesh_has_returned()});
}

void OpenSides::after_step(Progress& progress) const {
  progress.next_dt = lesser(faces_.longest_step, progress.next_dt);
  // A jet is followed over about as many steps as the mesh has cells across, so this is often
  // enough.
  constexpr int cycles_between = 8;
  if (reads_cells() && progress.cycle % cycles_between == 0)
    follow_jets(cycles_between * progress.last_dt);
}

// A plane wave keeps its pressure for ever. Any other lasting flow through a side is a jet or a
// wake, whose pressure is that of its surroundings once sound has crossed them. So the outside
// takes up all but the plane wave, in the time that sound takes there and back.
void OpenSides::follow_jets(double interval) const {
  const Stage stage(state_.queue, "boundary::jets");
  std::vector<Crossing> crossings = crossings_.to_host();
  // An outside that flows in keeps its velocity. So does a supersonic one, in which a lasting
  // deflection is an oblique wave.
  const auto follows = [&](std::size_t f) {
    const OpenFace& face = faces_.faces[f];
    return (face.opening == Opening::outflow || face.opening == Opening::far_field) &&
           !faces_.states[f].flows_in(face.normal) && !faces_.states[f].is_supersonic();
  };
  std::vector<SideFlow> flows(sides_.sides.size());
  for (std::size_t f = 0; f < crossings.size(); ++f) {
    if (follows(f))
      flows[sides_.of_face[f]].add(faces_.faces[f].area, vector_cast<double>(crossings[f].excess));
  }
  std::vector<SideFlow::Mean> means(flows.size());
  std::ranges::transform(flows, means.begin(),
                         [&](const SideFlow& flow) { return mesh_.comm.all_reduce(flow).mean(); });

  for (std::size_t f = 0; f < crossings.size(); ++f) {
    const StateOutside& outside = faces_.states[f];
    const int side = sides_.of_face[f];
    const Point goal = follows(f) ? lasting_jet(faces_.faces[f], outside, crossings[f], means[side],
                                                sides_.sides[side].is_duct)
                                  : Point{};
    const double share = lesser(outside.matter.sound_speed * interval / (2 * faces_.diagonal), 1.0);
    crossings[f].jet += static_cast<Real>(share) * (vector_cast<Real>(goal) - crossings[f].jet);
  }
  crossings_.copy_from(crossings);
}

}  // namespace rankine
