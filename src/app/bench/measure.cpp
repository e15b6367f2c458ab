#include "app/bench/measure.hpp"

#include <cmath>
#include <numeric>

#include "app/console.hpp"
#include "app/energy/account.hpp"
#include "app/loop_clock.hpp"
#include "app/report.hpp"
#include "hydro/setup/initial.hpp"
#include "io/mesh_loader.hpp"

namespace rankine::bench {
namespace {

constexpr double drift_limit = sizeof(Real) == sizeof(double) ? 1e-12 : 1e-4;

/// The item with the median key. Of an even number, it is the larger of the middle two.
template <class T, class Key = std::identity>
T median(std::vector<T> items, Key key = {}) {
  std::ranges::sort(items, {}, key);
  return items[items.size() / 2];
}

/// The runs of one case, which share its mesh.
class Runs {
 public:
  Runs(const Communicator& comm, const Case& problem, const Deck& deck, const Plan& plan,
       const energy::Meter& meter)
      : problem_(problem),
        deck_(deck),
        plan_(plan),
        mesh_(build_mesh(comm, deck)),
        energy_(comm, meter) {}

  /// Repeats the case as planned, or until it fails, and prints the result.
  Json measure() {
    do {
      run(false);
      if (plan_.profile) run(true);
    } while (result_["verified"] &&
             (std::ssize(seconds_) < plan_.repeats ||
              std::reduce(seconds_.begin(), seconds_.end()) < plan_.seconds));
    if (result_["verified"]) {
      report_speed();
      if (!profiles_.empty()) report_profile();
    } else {
      say(mesh_.comm, problem_.name,
          fmt::format("FAILED: its answer is off by {:.2g}, and its energy by {:.2g}",
                      result_["error"].get<double>(), result_["energy_drift"].get<double>()));
    }
    result_["loop_seconds"] = median(seconds_);
    result_["repeat_seconds"] = seconds_;
    return result_;
  }

 private:
  static Mesh build_mesh(const Communicator& comm, const Deck& deck) {
    const Region region("setup");
    return MeshLoader(comm, deck).build();
  }

  void run(bool profiled) {
    std::optional<Region> region("setup");
    const Queue queue(deck_.execution.runner());
    Solver solver(queue, mesh_, deck_.problem, deck_.execution.kernels,
                  initial_state(mesh_, deck_.problem));
    const double initial_energy = solver.totals().energy();
    // The first cycle is not timed, since a GPU loads its kernels in it.
    solver.step(deck_.schedule.end);
    solver.flush();

    region.emplace("loop");
    LoopClock clock(queue, profiled);
    mesh_.comm.barrier();
    while (solver.cycle() < cycles) {
      if (!profiled) energy_.run();
      const LoopClock::Cycle timer(clock);
      solver.step(deck_.schedule.end);
      if (solver.cycle() == cycles) solver.flush();
    }
    region.reset();
    if (!profiled) {
      plan_.seconds > 0 ? energy_.pause_and_settle() : energy_.pause();
      seconds_.push_back(clock.seconds(mesh_.comm));
    }
    if (const auto profile = clock.profile(mesh_.comm)) profiles_.push_back(*profile);
    if (result_.value("verified", true)) check(solver, initial_energy);
  }

  void check(Solver& solver, double initial_energy) {
    const auto tiles = static_cast<double>(count_of(plan_.tiles));
    const Totals totals = solver.totals();
    const Answer found{solver.time(), totals.kinetic_energy / tiles,
                       totals.internal_energy / tiles};
    const Answer& wanted = problem_.reference();
    const double tolerance = problem_.tolerance(plan_.tiles);
    const double error = std::abs(found.time / wanted.time - 1) +
                         std::abs(found.kinetic_energy / wanted.kinetic_energy - 1) +
                         std::abs(found.internal_energy / wanted.internal_energy - 1);
    const double drift = std::abs(totals.energy() / initial_energy - 1);
    result_.update(
        {{"cycles", solver.cycle()},
         {"verified", error <= tolerance && drift <= drift_limit},
         {"remaps", solver.remaps()},
         {"answer",
          {{"time", found.time},
           {"kinetic_energy", found.kinetic_energy},
           {"internal_energy", found.internal_energy}}},
         {"error", error},
         {"tolerance", tolerance},
         {"energy_drift", drift},
         {"execution", json_of(deck_.execution, solver.kernels(), mesh_.comm.gpu_aware())}});
    if (!result_.contains("state_hash"))
      result_["state_hash"] = fmt::format("{:016x}", state_hash(mesh_, solver.state()));
  }

  void report_speed() {
    const auto zone_cycles = static_cast<double>(mesh_.global_cells * (cycles - 1));
    const auto [shortest, longest] = std::ranges::minmax(seconds_);
    const double speed = zone_cycles / median(seconds_);
    const auto energy = energy_.total(zone_cycles * static_cast<double>(seconds_.size()));
    result_.update({{"zone_cycles_per_second", speed},
                    {"range", {zone_cycles / longest, zone_cycles / shortest}}});
    say(mesh_.comm, problem_.name,
        fmt::format("{:.4g} zone-cycles/s, verified; from {:.4g} to {:.4g} in {}", speed,
                    zone_cycles / longest, zone_cycles / shortest,
                    counted(std::ssize(seconds_), "run")));
    if (!energy) return;
    // The joules are those of one loop, as the seconds are.
    const EnergyUsed each{zone_cycles / energy->zone_cycles_per_joule,
                          energy->zone_cycles_per_joule, energy->source};
    result_["energy_used"] = json_of(each);
    say(mesh_.comm, "", describe(each));
  }

  void report_profile() {
    const LoopProfile middle = median(profiles_, &LoopProfile::loop_seconds);
    print_profile(mesh_.comm, middle);
    result_.update(json_of(middle));
    result_["profiled_loop_seconds"] = middle.loop_seconds;
    for (Json& entry : result_["kernels"]) {
      for (const LoopProfile& profile : profiles_) {
        const auto kernel = std::ranges::find(profile.kernels, entry["name"].get<std::string>(),
                                              &KernelTimes::name);
        if (kernel != profile.kernels.end()) entry["repeat_seconds"].push_back(kernel->seconds);
      }
    }
  }

  const Case& problem_;
  const Deck& deck_;
  Plan plan_;
  Mesh mesh_;
  energy::Account energy_;
  std::vector<double> seconds_;
  std::vector<LoopProfile> profiles_;
  Json result_ = Json::object();
};

}  // namespace

Json measure(const Communicator& comm, const Case& problem, const Deck& deck, const Plan& plan,
             const energy::Meter& meter) {
  const Region region(problem.name);
  Json result{{"name", problem.name}, {"cells", count_of(plan.tiles) * tile_cells},
              {"cycles", 0},          {"zone_cycles_per_second", nullptr},
              {"verified", false},    {"energy_used", nullptr}};
  try {
    result.update(Runs(comm, problem, deck, plan, meter).measure());
  } catch (const Breakdown& breakdown) {
    result["breakdown"] = breakdown.what();
    say(comm, problem.name, std::string("FAILED: ") + breakdown.what());
  }
  result["deck"] = deck.text;
  return result;
}

}  // namespace rankine::bench
