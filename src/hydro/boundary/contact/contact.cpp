#include "hydro/boundary/contact/contact.hpp"

#include "hydro/boundary/contact/impulses.hpp"
#include "hydro/boundary/push.hpp"

namespace rankine {

using contact::Approach;
using contact::most_travel;
using contact::Shape;

struct Contact::Parts {
  const Mesh& mesh;
  const State& state;
  SurfaceChecks& checks;  ///< They are part of the run's progress.
  contact::Surface surface;
  contact::Search search;
  Field<Face, Real> heats;
  bool has_heat = false;
  std::optional<contact::Impulses> impulses;  ///< They exist while there are links.

  Parts(const Mesh& of_mesh, const Problem& problem, const BoundaryLayout& layout,
        const State& of_state, SurfaceChecks& kept)
      : mesh(of_mesh),
        state(of_state),
        checks(kept),
        surface(state, mesh, problem, layout),
        search(state.queue, mesh),
        heats(state.queue, "contact::heats", mesh.faces()) {}

  void link() {
    impulses.reset();
    search.run(surface);
    if (search.has_links()) impulses.emplace(mesh.comm, surface, search);
  }

  void note_positions() const {
    const Positions x = state.positions();
    const auto faces = surface.faces.read();
    const auto shapes = surface.shapes.write();
    for_each(
        state.queue, "contact::positions", surface.moving.items(),
        KOKKOS_LAMBDA(Face face) { shapes[face].x = x(faces[face].nodes); });
  }

  /// The largest of any face. The first two are in the faces' own sizes.
  struct Motion {
    double travel;  ///< Since the search.
    double speed;   ///< In the given frame.
    double closing_rate, overlap;
  };

  Motion measure(const Point& frame = {}) const {
    const Stage stage(state.queue, "contact::motion");
    const Positions x = state.positions();
    const auto faces = surface.faces.read();
    const auto shapes = surface.shapes.read();
    const auto approaches =
        impulses ? impulses->approaches().read() : FieldView<Face, const Approach>{};
    using Most = Max<double>;
    const auto [travel, speed, rate, overlap] = reduce<Most, Most, Most, Most>(
        state.queue, stage.name(), surface.moving.items(),
        KOKKOS_LAMBDA(Face face, Most & farthest, Most & fastest, Most & soonest, Most & deepest) {
          const double per_area = 1 / (shapes[face].size * shapes[face].size);
          for (int k = 0; k < 4; ++k) {
            const Node node = faces[face].nodes[k];
            const Point moved = x(node) - shapes[face].x[k];
            const Point u = vector_cast<double>(x.velocity[node]) - frame;
            farthest.add(per_area * dot(moved, moved));
            fastest.add(per_area * dot(u, u));
          }
          if (approaches.array.size() == 0) return;
          soonest.add(approaches[face].rate);
          deepest.add(greater(approaches[face].overlap, approaches[face].chord));
        });
    std::array<double, 4> most{travel.value(), speed.value(), rate.value(), overlap.value()};
    for (double& value : most) value = greater(value, 0.0);
    mesh.comm.max_each(most.data(), most.size());
    return {std::sqrt(most[0]), std::sqrt(most[1]), most[2], most[3]};
  }

  Motion look(CycleAndTime now) {
    const Motion motion = measure();
    checks.measured_cycle = now.cycle;
    checks.measured_time = now.time;
    checks.travel = motion.travel;
    checks.speed = motion.speed;
    return motion;
  }

  /// The middle of the faces' velocities, those of the walls and the axis among them.
  Point middle_velocity() const {
    const auto u = state.velocity.read();
    const auto faces = surface.faces.read();
    Bounds range = reduce<Bounds>(
        state.queue, "contact::frame", surface.moving.items(),
        KOKKOS_LAMBDA(Face face, Bounds & all) {
          for (int k = 0; k < 4; ++k) all.add(vector_cast<double>(u[faces[face].nodes[k]]));
        });
    if (surface.moving.size() < surface.faces.size()) range.add({});
    Point middle = mesh.comm.all_reduce(range).centre();
    if (surface.has_axis) middle.x = 0;
    return middle;
  }

  /// The face whose last approach has the highest score, if any is above zero.
  template <class Score>
  WorstCell find_worst(const Score& score) const {
    if (!impulses) return {};
    const std::vector<Approach> approaches = impulses->approaches().to_host();
    const HostArray<Real3> x = state.position.to_host_array();
    WorstCell worst;
    for (Index f = 0; f < mesh.faces().size(); ++f) {
      if (score(approaches[f]) > 0)
        worst.merge({score(approaches[f]), mesh.cell_ids[mesh.outer_faces[f].cell.index],
                     Mesh::mean_position(mesh.vertices(Face{f}), x)});
    }
    return mesh.comm.all_reduce(worst);
  }
};

Contact::Contact(const Mesh& mesh, const Problem& problem, const BoundaryLayout& layout,
                 const State& state, const CheckedPositions& checked, SurfaceChecks& checks)
    : usual_step_(checks.usual_step) {
  if (!contact::has_moving_surface(mesh, problem, layout)) return;
  parts_ = std::make_unique<Parts>(mesh, problem, layout, state, checks);
  parts_->note_positions();
  // A restart repeats the last search, and so goes on with the same links.
  if (!checked.faces.empty()) {
    std::vector<Shape> shapes = parts_->surface.shapes.to_host();
    for (const Face face : parts_->surface.moving.to_host())
      shapes[face.index].x = checked.faces[face.index];
    parts_->surface.shapes.copy_from(shapes);
  }
  parts_->link();
}

Contact::~Contact() = default;

void Contact::save(CheckedPositions& checked) const {
  if (!parts_) return;
  for (const Shape& shape : parts_->surface.shapes.to_host(parts_->mesh.faces().size()))
    checked.faces.push_back(shape.x);
}

double Contact::limit_step(CycleAndTime start, double dt) {
  if (!parts_) return dt;
  const SurfaceChecks& checks = parts_->checks;
  dt = lesser(contact::most_closing / checks.closing_rate, dt);
  const auto outruns_links = [&] {
    return checks.measured_cycle < 0 ||
           checks.travel + checks.speed * (start.time + dt - checks.measured_time) > most_travel;
  };
  if (outruns_links() && checks.measured_cycle != start.cycle) parts_->look(start);
  if (!outruns_links()) return dt;
  if (checks.travel > 0) {
    parts_->note_positions();
    parts_->link();
    parts_->look(start);
  }
  // Cold bodies in free flight set no limit of their own. Only their relative motion counts.
  if (!outruns_links()) return dt;
  const double relative_speed = parts_->measure(parts_->middle_velocity()).speed;
  return lesser(most_travel / lesser(relative_speed, checks.speed), dt);
}

double Contact::pace_of(double dt) {
  usual_step_ = greater(dt, contact::fading_of_usual_step * usual_step_);
  return dt > 0 ? dt / usual_step_ : 0;
}

void Contact::push(const boundary::StepView& step,
                   const ArrayView<const boundary::Constraint>& constraints,
                   const ArrayView<const NodeWalls>& drawn) {
  if (parts_ && parts_->impulses) parts_->impulses->push({step, constraints, drawn});
}

void Contact::load_walls(const boundary::StepView& step, const Group<Node>& boundary) {
  if (parts_ && parts_->impulses && step.dt > 0)
    parts_->impulses->load_walls(boundary, step.impulses);
}

void Contact::find_heat(const boundary::StepView& step) {
  if (!parts_ || !parts_->impulses || step.dt == 0) return;
  parts_->impulses->find_heat(step);
  const auto faces = parts_->surface.faces.read();
  const AssemblyView sums = parts_->surface.sums.read();
  const auto heats = parts_->heats.write();
  for_each(
      Stage(parts_->state.queue, "contact::heat"), parts_->surface.moving.items(),
      KOKKOS_LAMBDA(Face face) {
        Real heat = 0;
        for (int k = 0; k < 4; ++k)
          heat = madd(faces[face].shares[k], sums.sum(faces[face].nodes[k]).scalar, heat);
        heats[face] = heat;
      });
  parts_->has_heat = true;
}

void Contact::add_heat() {
  if (!parts_ || !std::exchange(parts_->has_heat, false)) return;
  const State& state = parts_->state;
  for_each(Stage(state.queue, "contact::heat"), Range(parts_->heats.size()),
           boundary::HeatCells<contact::SurfaceFace>{parts_->surface.faces.read().array, 1,
                                                     parts_->heats.read().array, state.mass.read(),
                                                     state.energy.write()});
}

WorstCell Contact::after_step(CycleAndTime now) {
  if (!parts_) return {};
  parts_->checks.closing_rate = 0;
  if (!parts_->impulses && now.cycle % contact::cycles_between_looks != 0) return {};
  const Parts::Motion motion = parts_->look(now);
  parts_->checks.closing_rate = motion.closing_rate;
  if (!(motion.overlap > contact::deepest_overlap)) return {};
  WorstCell cut = parts_->find_worst([](const Approach& face) { return double{face.chord}; });
  cut.kind = cut_by_chord;
  if (cut.score > contact::deepest_overlap) return cut;
  return parts_->find_worst([](const Approach& face) { return double{face.overlap}; });
}

WorstCell Contact::corner_of_fluids() const {
  if (!parts_ || !parts_->surface.has_fluid) return {};
  return parts_->find_worst([](const Approach& face) { return face.is_cornered ? 1.0 : 0.0; });
}

}  // namespace rankine
