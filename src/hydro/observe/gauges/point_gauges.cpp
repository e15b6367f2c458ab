#include "hydro/observe/gauges/point_gauges.hpp"

#include "comm/route.hpp"

namespace rankine::gauges {

struct PlaceProbes {
  Locator locator;
  ArrayView<Probe> probes;

  RANKINE_FUNCTION void operator()(Index g) const {
    Probe& probe = probes[g];
    if (const Index cell = locator.cell_of(probe); cell >= 0) locator.place(probe, cell);
  }
};

namespace {

/// Returns the probes of all ranks that pass a test on their own rank, each with its index.
template <class Test>
auto gather_probes(const Communicator& comm, const std::vector<Probe>& probes, const Test& test) {
  struct Numbered {
    std::size_t index;
    Probe probe;
  };
  std::vector<Numbered> chosen;
  for (std::size_t g = 0; g < probes.size(); ++g) {
    if (test(probes[g])) chosen.push_back({g, probes[g]});
  }
  return comm.all_gather(chosen);
}

std::vector<Index> cells_on_surface(const Mesh& mesh) {
  std::vector<Index> cells;
  for (const CellSide& face : mesh.outer_faces) {
    if (cells.empty() || cells.back() != face.cell.index) cells.push_back(face.cell.index);
  }
  return cells;
}

/// The probe at time zero, or where a checkpoint has left it.
Probe starting_probe(const Core& core, int number) {
  const Gauge& gauge = core.problem.gauges[number];
  const bool is_fixed = gauge.kind == Gauge::Kind::fixed;
  const GaugeSite site = locate_gauge(core.mesh, core.problem, gauge);
  Probe probe{is_fixed ? site.inside : site.point, is_fixed, {site.cell, {}}};
  // The earliest checkpoints have no offsets, and no cells for fixed points.
  const bool has_offsets = !core.progress.gauge_offsets.empty();
  if (core.progress.cycle == 0 || (is_fixed && !has_offsets)) return probe;
  const std::array<double, 4>& kept = core.progress.gauges.at(number);
  probe.holder = {static_cast<GlobalId>(kept[0]),
                  has_offsets ? core.progress.gauge_offsets.at(number) : LatticeOffset{}};
  probe.coordinates = {kept[1], kept[2], kept[3]};
  return probe;
}

}  // namespace

PointGauges::PointGauges(Core& core, const BoundaryLayout& layout, std::vector<int> numbers,
                         Index rows)
    : PointGauges(core, CellsAcross(core.mesh, core.problem, layout.conditions), std::move(numbers),
                  rows) {}

PointGauges::PointGauges(Core& core, const CellsAcross& across, std::vector<int> numbers,
                         Index rows)
    : core_(core),
      side_queue_(core.state.queue.runner()),
      numbers_(std::move(numbers)),
      corners_(core.state.queue, "gauges::corners", core.mesh.corners),
      across_(core.state.queue, "gauges::across", across.sides),
      ghosts_(core.state.queue, "gauges::ghosts", across.ghosts),
      surface_cells_(core.state.queue, "gauges::surface_cells", cells_on_surface(core.mesh)),
      probes_(core.state.queue, "gauges::probes", static_cast<Index>(numbers_.size())),
      offers_(core.state.queue, "gauges::offers", probes_.size()),
      lost_(core.state.queue, "gauges::lost", probes_.size(), Memory::pinned),
      samples_(core.state.queue, "gauges::samples", rows * probes_.size(), Memory::pinned) {
  offers_.fill(HUGE_VAL);
  std::vector<Probe> probes;
  for (const int number : numbers_) {
    const Probe probe = starting_probe(core, number);
    (probe.is_fixed ? has_fixed_ : has_followers_) = true;
    lost_.data()[probes.size()] = probe.is_fixed && probe.holder.cell < 0 ? 1 : 0;
    probes.push_back(probe);
  }
  probes_.copy_from(probes);
  if (core.progress.cycle == 0)
    for_each(core.state.queue, "gauges::place", Range(probes_.size()),
             PlaceProbes{locator(), probes_.write()});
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
          core_.mesh.first_cell,
          across_.read(),
          ghosts_.read(),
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
  if (std::count(lost_.data(), lost_.data() + lost_.size(), 1) > 0) search(queue);
  const Index row = std::exchange(requested_row_, -1);
  TakeSamples take{locator(),
                   probes_.write(),
                   {state.material.read(), state.mass.read(), state.energy.read(), state.mixtures(),
                    state.materials.data()},
                   state.geometry,
                   true,
                   remapped_,
                   offers_.write(),
                   samples_.data() + std::size_t{1} * row * probes_.size(),
                   lost_.data()};
  const bool may_change_rank = core_.mesh.comm.size() > 1 && (has_fixed_ || remapped_);
  do {
    for_each(queue, "gauges::sample", Range(probes_.size()), take);
    take.starts_walks = false;
  } while (may_change_rank && hand_over(queue));
}

void PointGauges::search(const Queue& queue) {
  constexpr Index per_thread = SearchSurface::cells_per_thread;
  for_each(queue, "gauges::search", Range((surface_cells_.size() + per_thread - 1) / per_thread),
           SearchSurface{locator(), probes_.read(), surface_cells_.read(),
                         static_cast<Real>(core_.progress.last_dt), AtomicView(offers_)});
  if (core_.mesh.comm.size() == 1) return;
  queue.barrier();
  std::vector<double> offers = offers_.to_host();
  std::ranges::transform(offers, offers.begin(), std::negate());
  core_.mesh.comm.max_each(offers.data(), offers_.size());
  std::ranges::transform(offers, offers.begin(), std::negate());
  offers_.copy_from(offers);
}

bool PointGauges::hand_over(const Queue& queue) {
  queue.barrier();
  std::vector<Probe> probes = probes_.to_host();
  const auto moved =
      gather_probes(core_.mesh.comm, probes, [](const Probe& probe) { return probe.has_left; });
  if (moved.empty()) return false;
  for (const auto& [g, probe] : moved) {
    probes[g] = probe;
    probes[g].has_left = false;
  }
  probes_.copy_from(probes);
  return true;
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
  for (std::size_t h = 0; h < held.size(); ++h) samples[indices[h]] = held[h];
  return samples;
}

void PointGauges::remember(Progress& progress) const {
  progress.gauge_offsets.resize(progress.gauges.size());
  for (const int number : numbers_) progress.gauges[number] = {-1, 0, 0, 0};
  const Mesh& mesh = core_.mesh;
  const auto is_held = [&](const Probe& probe) {
    const GlobalId cell = probe.holder.cell - mesh.first_cell;
    return 0 <= cell && cell < mesh.cells().size();
  };
  for (const auto& [g, probe] : gather_probes(mesh.comm, probes_.to_host(), is_held)) {
    const Point& at = probe.coordinates;
    progress.gauges[numbers_[g]] = {static_cast<double>(probe.holder.cell), at.x, at.y, at.z};
    progress.gauge_offsets[numbers_[g]] = probe.holder.offset;
  }
}

}  // namespace rankine::gauges
