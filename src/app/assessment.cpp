#include "app/assessment.hpp"

#include "accel/exact_sum.hpp"
#include "accel/reducers.hpp"
#include "accel/system/host_loops.hpp"
#include "comm/together.hpp"
#include "io/run/exact_profile.hpp"

namespace rankine {
namespace {

struct Extremes {
  Min<double> least;
  Max<double> most;

  void merge(const Extremes& other) {
    least.merge(other.least);
    most.merge(other.most);
  }
};

}  // namespace

void assess_state(const Deck& deck, const Mesh& mesh, const Snapshot& snapshot,
                  const std::filesystem::path& folder, Summary& summary) {
  const auto volume =
      reduce_on_host<ExactSum>("verify::volume", Blocks(snapshot.volume.size()),
                               [&](Index c, ExactSum& sum) { sum.add(snapshot.volume[c]); });
  summary.volume = mesh.comm.all_reduce(volume).value();
  summary.state_hash = state_hash(mesh, snapshot);
  if (!deck.verification) return;

  const Solution solution = deck.verification->solution(mesh.dimension);
  summary.errors = measure_errors(mesh, snapshot, solution, summary.time);
  summary.errors["energy_drift"] = summary.energy_drift;
  for (const auto& [name, limit] : deck.verification->limits) {
    if (summary.reached_end_time() && !(summary.errors.at(name) <= limit))
      summary.exceeded.push_back(name);
  }
  if (!solution.profile) return;

  const auto distances = mesh.comm.all_reduce(reduce_on_host<Extremes>(
      "verify::distances", Blocks(snapshot.position.size()), [&](Index n, Extremes& extremes) {
        const double distance = solution.frame.distance(vector_cast<double>(snapshot.position[n]));
        extremes.merge({{distance}, {distance}});
      }));
  summary.frame = solution.frame;
  on_root(mesh.comm, [&] {
    write_exact_profile(folder / "exact.csv", solution.profile, summary.time,
                        distances.least.value(), distances.most.value());
  });
}

}  // namespace rankine
