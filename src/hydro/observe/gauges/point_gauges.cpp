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

std::vector<CellImage> ghost_sources(const Topology& topology) {
  const GhostedCells& ghosted = topology.ghosted();
  std::vector<CellImage> sources;
  sources.reserve(ghosted.ghost_offsets.size());
  for (const LatticeOffset& offset : ghosted.ghost_offsets)
    sources.push_back(
        {ghosted.cells.numbers[topology.mesh().corners.size() + sources.size()], offset});
  return sources;
}

/// The probe at time zero, or where a checkpoint has left it.
Probe starting_probe(const Mesh& mesh, const Problem& problem, const Progress& progress,
                     int number) {
  const Gauge& gauge = problem.gauges[number];
  const bool is_fixed = gauge.kind == Gauge::Kind::fixed;
  const GaugeSite site = locate_gauge(mesh, problem, gauge);
  Probe probe{is_fixed ? site.inside : site.point, is_fixed, {site.cell, {}}};
  // The earliest checkpoints have no offsets, and no cells for fixed points.
  const bool has_offsets = !progress.gauge_offsets.empty();
  if (progress.cycle == 0 || (is_fixed && !has_offsets)) return probe;
  const std::array<double, 4>& kept = progress.gauges.at(number);
  probe.holder = {static_cast<GlobalId>(kept[0]),
                  has_offsets ? progress.gauge_offsets.at(number) : LatticeOffset{}};
  probe.coordinates = {kept[1], kept[2], kept[3]};
  return probe;
}

}  // namespace

PointGauges::PointGauges(const Queue& queue, Topology& topology, const Problem& problem,
                         const Progress& progress, const Positions& x, std::vector<int> numbers,
                         Index rows)
    : mesh_(topology.mesh()),
      geometry_(problem.geometry(mesh_.dimension)),
      queue_(queue),
      side_queue_(queue.runner()),
      numbers_(std::move(numbers)),
      corners_(topology.corner_nodes()),
      across_(topology.sides_across()),
      ghosts_(queue, "gauges::ghosts", ghost_sources(topology)),
      surface_cells_(queue, "gauges::surface_cells", cells_on_surface(mesh_)),
      probes_(queue, "gauges::probes", static_cast<Index>(numbers_.size())),
      offers_(queue, "gauges::offers", probes_.size(), Memory::device),
      lost_(queue, "gauges::lost", probes_.size(), Memory::pinned),
      samples_(queue, "gauges::samples", rows * probes_.size(), Memory::pinned) {
  offers_.fill(HUGE_VAL);
  std::vector<Probe> probes;
  for (const int number : numbers_) {
    const Probe probe = starting_probe(mesh_, problem, progress, number);
    (probe.is_fixed ? has_fixed_ : has_followers_) = true;
    lost_.data()[probes.size()] = probe.is_fixed && probe.holder.cell < 0 ? 1 : 0;
    probes.push_back(probe);
  }
  probes_.copy_from(probes);
  if (progress.cycle == 0)
    for_each(queue, "gauges::place", Range(probes_.size()),
             PlaceProbes{locator(x), probes_.write()});
}

Locator PointGauges::locator(const Positions& x) const {
  Matrix3<double> translations{};
  Matrix3<double> unused = Matrix3<double>::diagonal(1);
  const std::array rows{&Matrix3<double>::x, &Matrix3<double>::y, &Matrix3<double>::z};
  for (std::size_t t = 0; t < mesh_.periodic.translations.size(); ++t) {
    translations.*rows[t] = mesh_.periodic.translations[t];
    unused.*rows[t] = {};
  }
  return {
      mesh_.dimension,  corners_,
      mesh_.first_cell, across_,
      ghosts_.read(),   x,
      translations,     inverse(translations * transpose(translations) + unused) * translations};
}

void PointGauges::request(Index row, bool remapped, Real dt) {
  requested_row_ = row;
  remapped_ = remapped;
  dt_ = dt;
}

void PointGauges::sample_if_flushed(const Observed& state) {
  if (requested_row_ >= 0 && state.is_flushed()) sample(queue_, state);
}

void PointGauges::sample_beside_cycle(const Observed& state) {
  if (requested_row_ < 0) return;
  sample(side_queue_, state);
  side_is_busy_ = true;
}

void PointGauges::join() {
  if (std::exchange(side_is_busy_, false)) queue_.follow(side_queue_);
}

void PointGauges::note_followed_points(const Positions& x) {
  if (!has_followers_) return;
  const Locator mesh = locator(x);
  const auto probes = probes_.write();
  for_each(
      Stage(queue_, "gauges::points"), Range(probes.size()),
      KOKKOS_LAMBDA(Index g) { note_place(mesh, probes[g]); });
}

void PointGauges::sample(const Queue& queue, const Observed& state) {
  const Stage stage(queue_, "gauges::points");
  // A sample on the main queue has finished too, since a cycle has waited for that queue.
  side_queue_.barrier();
  if (&queue == &side_queue_) queue.follow(queue_);
  if (std::count(lost_.data(), lost_.data() + lost_.size(), 1) > 0) search(queue, state);
  const Index row = std::exchange(requested_row_, -1);
  TakeSamples take{locator(state.x),
                   probes_.write(),
                   state,
                   geometry_,
                   true,
                   remapped_,
                   offers_.write(),
                   {samples_.data() + std::size_t{1} * row * probes_.size(), numbers_.size()},
                   lost_.write()};
  const bool may_change_rank = mesh_.comm.size() > 1 && (has_fixed_ || remapped_);
  do {
    for_each(queue, "gauges::sample", Range(probes_.size()), take);
    take.starts_walks = false;
  } while (may_change_rank && hand_over(queue));
}

void PointGauges::search(const Queue& queue, const Observed& state) {
  constexpr Index per_thread = SearchSurface::cells_per_thread;
  for_each(queue, "gauges::search", Range((surface_cells_.size() + per_thread - 1) / per_thread),
           SearchSurface{locator(state.x), probes_.read(), surface_cells_.read(), dt_,
                         AtomicView(offers_)});
  if (mesh_.comm.size() == 1) return;
  queue.barrier();
  std::vector<double> offers = offers_.to_host();
  std::ranges::transform(offers, offers.begin(), std::negate());
  mesh_.comm.max_each(offers.data(), offers_.size());
  std::ranges::transform(offers, offers.begin(), std::negate());
  offers_.copy_from(offers);
}

bool PointGauges::hand_over(const Queue& queue) {
  queue.barrier();
  std::vector<Probe> probes = probes_.to_host();
  const auto moved =
      gather_probes(mesh_.comm, probes, [](const Probe& probe) { return probe.has_left; });
  if (moved.empty()) return false;
  for (const auto& [g, probe] : moved) {
    probes[g] = probe;
    probes[g].has_left = false;
  }
  probes_.copy_from(probes);
  return true;
}

std::span<const Sample> PointGauges::gather(const Observed& state, Index rows) {
  join();  // A step that breaks down has not done this.
  sample_if_flushed(state);
  queue_.barrier();
  const std::span samples(samples_.data(), rows * probes_.size());
  const Communicator& comm = mesh_.comm;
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

void PointGauges::remember(GaugeRecord& record) const {
  record.gauge_offsets.resize(record.gauges.size());
  for (const int number : numbers_) record.gauges[number] = {-1, 0, 0, 0};
  const auto is_held = [&](const Probe& probe) {
    const GlobalId cell = probe.holder.cell - mesh_.first_cell;
    return 0 <= cell && cell < mesh_.cells().size();
  };
  for (const auto& [g, probe] : gather_probes(mesh_.comm, probes_.to_host(), is_held)) {
    const Point& at = probe.coordinates;
    record.gauges[numbers_[g]] = {static_cast<double>(probe.holder.cell), at.x, at.y, at.z};
    record.gauge_offsets[numbers_[g]] = probe.holder.offset;
  }
}

}  // namespace rankine::gauges
