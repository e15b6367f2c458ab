#include "hydro/gauges/point_gauges.hpp"

#include "accel/system/host_loops.hpp"
#include "comm/route.hpp"

namespace rankine::gauges {

struct PlaceFollowers {
  Locator locator;
  ArrayView<Probe> probes;

  RANKINE_FUNCTION void operator()(Index g) const {
    Probe& probe = probes[g];
    if (!probe.is_fixed && probe.location.cell >= 0)
      probe.location.coordinates = locator.coordinates_of(probe.point, probe.location.cell);
  }
};

namespace {

/// Of all ranks' probes for each gauge, the one that holds the point best, with its cell's global
/// number.
std::vector<std::pair<Probe, GlobalId>> best_probes(const Mesh& mesh,
                                                    const std::vector<Probe>& mine) {
  struct Held {
    std::size_t gauge;
    Probe probe;
    GlobalId cell;
  };
  std::vector<Held> held;
  for (std::size_t g = 0; g < mine.size(); ++g) {
    if (!mine[g].is_fixed && mine[g].location.cell >= 0)
      held.push_back({g, mine[g], mesh.first_cell + mine[g].location.cell});
  }
  std::vector<std::pair<Probe, GlobalId>> best(mine.size(), {{}, -1});
  for (const auto& [g, probe, cell] : mesh.comm.all_gather(held)) {
    if (best[g].second < 0 || probe.location.miss < best[g].first.location.miss)
      best[g] = {probe, cell};
  }
  return best;
}

HostArray<Index> cells_on_surface(const Mesh& mesh, const HostArray<Index>& across) {
  return collect_on_host<Index>(
      "gauges::surface", Blocks(mesh.corners.size()), [&](Index c, auto& found) {
        const Index* const sides = &across[std::size_t{max_sides} * c];
        if (*std::min_element(sides, sides + side_count(mesh.dimension)) < 0) found.push_back(c);
      });
}

}  // namespace

PointGauges::PointGauges(Core& core, const BoundaryLayout& layout, std::vector<int> numbers,
                         Index rows)
    : PointGauges(core, cells_across(core.mesh, core.problem, layout.conditions),
                  std::move(numbers), rows) {}

PointGauges::PointGauges(Core& core, const HostArray<Index>& across, std::vector<int> numbers,
                         Index rows)
    : core_(core),
      side_queue_(core.state.queue.runner()),
      numbers_(std::move(numbers)),
      corners_(core.state.queue, "gauges::corners", core.mesh.corners),
      across_(core.state.queue, "gauges::across", across),
      surface_cells_(core.state.queue, "gauges::surface_cells",
                     cells_on_surface(core.mesh, across)),
      probes_(core.state.queue, "gauges::probes", static_cast<Index>(numbers_.size())),
      finds_(core.state.queue, "gauges::finds", probes_.size()),
      lost_(core.state.queue, "gauges::lost", probes_.size(), Memory::pinned),
      samples_(core.state.queue, "gauges::samples", rows * probes_.size(), Memory::pinned) {
  const Mesh& mesh = core.mesh;
  finds_.fill(HUGE_VAL);

  const bool resumed = core.progress.cycle > 0;
  std::vector<Probe> probes;
  for (const int number : numbers_) {
    const Gauge& gauge = core.problem.gauges[number];
    const bool is_fixed = gauge.kind == Gauge::Kind::fixed;
    const GaugeSite site = locate_gauge(mesh, gauge);
    Probe& probe = probes.emplace_back(Probe{
        is_fixed ? site.inside : gauge.point, {resumed ? -1 : site.cell}, is_fixed, is_fixed});
    (is_fixed ? has_fixed_ : has_followers_) = true;
    if (is_fixed || !resumed) continue;
    const std::array<double, 4>& kept = core.progress.gauges.at(number);
    const GlobalId cell = static_cast<GlobalId>(kept[0]) - mesh.first_cell;
    if (0 <= cell && cell < mesh.cells().size())
      probe.location = {static_cast<Index>(cell), {kept[1], kept[2], kept[3]}};
  }
  probes_.copy_from(probes);
  searched_ = !resumed && mesh.comm.size() == 1;
  if (!resumed)
    for_each(core.state.queue, "gauges::place", Range(probes_.size()),
             PlaceFollowers{locator(), probes_.write()});
}

Locator PointGauges::locator() const {
  const State& state = core_.state;
  Matrix3<double> translations{};
  Matrix3<double> unused = Matrix3<double>::diagonal(1);
  const std::array rows{&Matrix3<double>::x, &Matrix3<double>::y, &Matrix3<double>::z};
  for (std::size_t t = 0; t < core_.mesh.periodic.translations.size(); ++t) {
    translations.*rows[t] = core_.mesh.periodic.translations[t];
    unused.*rows[t] = {};
  }
  return {core_.mesh.dimension,
          corners_.read(),
          across_.read(),
          {state.position.read(), state.velocity.read(),
           core_.cycle ? core_.cycle->pending_drift() : 0, 0},
          translations,
          inverse(translations * transpose(translations) + unused) * translations};
}

void PointGauges::request(Index row, bool remapped) {
  requested_row_ = row;
  remapped_ = remapped;
  sample_if_flushed();
}

void PointGauges::sample_if_flushed() {
  if (requested_row_ >= 0 && core_.cycle->pending_drift() == 0) sample(core_.state.queue);
}

void PointGauges::sample_beside_cycle() {
  if (requested_row_ < 0) return;
  sample(side_queue_);
  side_is_busy_ = true;
}

void PointGauges::join() {
  if (std::exchange(side_is_busy_, false)) core_.state.queue.follow(side_queue_);
}

void PointGauges::note_followed_points() {
  if (!has_followers_) return;
  const Stage stage(core_.state.queue, "gauges::points");
  for_each(core_.state.queue, "gauges::follow", Range(probes_.size()),
           FollowMaterial{locator(), probes_.write()});
}

void PointGauges::sample(const Queue& queue) {
  const State& state = core_.state;
  const Stage stage(state.queue, "gauges::points");
  // A sample on the main queue has finished too, since a cycle has waited for that queue.
  side_queue_.barrier();
  if (&queue == &side_queue_) queue.follow(state.queue);
  if (remapped_ && has_followers_) share_followed_points();
  const bool may_arrive =
      (has_fixed_ || remapped_) && (core_.mesh.comm.size() > 1 || core_.mesh.periodic.any());
  const bool searches =
      !searched_ || may_arrive || std::count(lost_.data(), lost_.data() + lost_.size(), 1) > 0;
  if (searches) search(queue);
  const Index row = std::exchange(requested_row_, -1);
  for_each(queue, "gauges::sample", Range(probes_.size()),
           TakeSamples{locator(),
                       probes_.write(),
                       {state.material.read(), state.mass.read(), state.energy.read(),
                        state.mixtures(), state.materials.data()},
                       core_.problem.axisymmetric,
                       !searches,
                       finds_.write(),
                       samples_.data() + std::size_t{1} * row * probes_.size(),
                       lost_.data()});
}

void PointGauges::search(const Queue& queue) {
  for_each(queue, "gauges::track", Range(probes_.size()), TrackProbes{locator(), probes_.write()});
  const Index count = searched_ ? surface_cells_.size() : corners_.size();
  for_each(queue, "gauges::search",
           Range((count + SearchCells::cells_per_thread - 1) / SearchCells::cells_per_thread),
           SearchCells{locator(), probes_.read(),
                       searched_ ? surface_cells_.read() : ArrayView<const Index>(), count,
                       static_cast<Real>(core_.progress.last_dt), AtomicView(finds_)});
  searched_ = true;
}

void PointGauges::share_followed_points() {
  std::vector<Probe> probes = probes_.to_host();
  const auto best = best_probes(core_.mesh, probes);
  for (std::size_t g = 0; g < probes.size(); ++g) {
    if (best[g].second < 0) continue;
    probes[g].point = best[g].first.point;
    probes[g].must_walk = true;
  }
  probes_.copy_from(probes);
}

std::span<const Sample> PointGauges::gather(Index rows) {
  join();  // A step that breaks down has not done this.
  sample_if_flushed();
  core_.state.queue.barrier();
  const std::span samples(samples_.data(), rows * probes_.size());
  const Communicator& comm = core_.mesh.comm;
  std::vector<Sample> held;
  std::vector<Index> indices;
  for (Index i = 0; !comm.is_root() && i < std::ssize(samples); ++i) {
    if (samples[i].cell >= 0) held.push_back(samples[i]), indices.push_back(i);
  }
  const Route to_root(comm, std::vector<int>(held.size(), 0));
  held = to_root.forward(held);
  indices = to_root.forward(indices);
  for (std::size_t h = 0; h < held.size(); ++h) {
    Sample& kept = samples[indices[h]];
    if (kept.cell < 0 || held[h].miss < kept.miss) kept = held[h];
  }
  return samples;
}

void PointGauges::remember(Progress& progress) const {
  const auto best = best_probes(core_.mesh, probes_.to_host());
  for (std::size_t g = 0; g < best.size(); ++g) {
    const Point& at = best[g].first.location.coordinates;
    progress.gauges[numbers_[g]] = {static_cast<double>(best[g].second), at.x, at.y, at.z};
  }
}

}  // namespace rankine::gauges
