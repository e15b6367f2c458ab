#include "hydro/solver.hpp"

#include <array>

#include "hydro/breakdown.hpp"
#include "hydro/cycle.hpp"
#include "hydro/source.hpp"

namespace rankine {
namespace {

constexpr double first_step_share = 0.1;
constexpr double step_growth = 1.1;
/// A step this small beside the time already run would never get anywhere.
constexpr double collapsed_step = 1e-8;

template <std::size_t N>
std::unique_ptr<Cycle> make_cycle(Kernels kernels, const Mesh& mesh, State& state,
                                  Boundaries& boundaries) {
  if (kernels == Kernels::fused) return make_fused_cycle<N, false>(mesh, state, boundaries);
  if (kernels == Kernels::fused_storing) return make_fused_cycle<N, true>(mesh, state, boundaries);
  return make_plain_cycle<N>(
      mesh, state, boundaries,
      kernels == Kernels::plain ? ForceAssembly::gather : ForceAssembly::atomic);
}

}  // namespace

struct Solver::Parts {
  Parts(const Queue& queue, const Mesh& mesh, const Problem& problem, const HostState& host)
      : state(queue, problem, host),
        boundaries(mesh, problem, state, BoundaryLayout(mesh, problem, host.mass)) {}

  State state;
  Boundaries boundaries;
  std::optional<TaylorGreenSource> source;
  std::unique_ptr<Cycle> cycle;
};

Solver::Solver(const Queue& queue, const Mesh& mesh, const Problem& problem, Kernels kernels,
               HostState state, const std::optional<Progress>& progress)
    : mesh_(mesh),
      parts_(std::make_unique<Parts>(queue, mesh, problem, state)),
      progress_(progress.value_or(Progress{})) {
  state = {};
  if (!progress) parts_->boundaries.constrain_initial(parts_->state);
  if (problem.taylor_green_source) parts_->source.emplace(mesh, queue);
  const auto make = mesh.dimension == 2 ? make_cycle<4> : make_cycle<8>;
  parts_->cycle = make(kernels, mesh, parts_->state, parts_->boundaries);
  if (progress) return;
  int request = 0;
  parts_->cycle->find_forces(0);
  progress_.next_dt = first_step_share * agree_on_limit(0, request);
}

Solver::~Solver() { wait(); }

void Solver::wait() const { parts_->state.queue.barrier(); }

int Solver::step(double end, int request) {
  const double time = progress_.time;
  const double allowed = parts_->boundaries.limit_step(time, lesser(progress_.next_dt, end - time));
  const bool last = allowed == end - time;
  if (!last && !(allowed > collapsed_step * time)) {
    report_collapse(mesh_, state(), allowed, {cycle() + 1, time});
  }
  const auto dt = static_cast<Real>(allowed);

  // Half of the source on either side of the step keeps it second order.
  if (parts_->source) parts_->source->heat(parts_->state, dt / 2);
  parts_->cycle->find_forces(dt);
  parts_->cycle->accelerate(time, dt);
  const double limit = agree_on_limit(dt, request);
  parts_->cycle->finish(dt);
  parts_->boundaries.count_work();
  if (parts_->source) {
    parts_->cycle->settle();
    parts_->source->heat(parts_->state, dt / 2);
  }

  progress_.cycle += 1;
  progress_.time = last ? end : time + dt;
  progress_.last_dt = dt;
  progress_.next_dt = lesser(limit, last ? progress_.next_dt : step_growth * dt);
  return request;
}

double Solver::agree_on_limit(Real dt, int& request) {
  std::array<double, 2> largest{parts_->cycle->largest_rate(), static_cast<double>(request)};
  {
    const Stage stage(parts_->state.queue, "wait::time_step");
    mesh_.comm.max_each(largest.data(), largest.size());
  }
  request = static_cast<int>(largest[1]);
  if (!std::isfinite(largest[0])) {
    const Moment moment{cycle() + 1, time()};
    const HostState host = state();
    check_cells(mesh_, host, dt / 2, moment);
    report_collapse(mesh_, host, 0, moment);
  }
  return 1 / largest[0];
}

void Solver::settle() {
  parts_->cycle->settle();
  wait();
}

Progress Solver::progress() {
  Progress now = progress_;
  now.boundary_work += mesh_.comm.all_reduce(parts_->boundaries.work()).value();
  if (parts_->source) now.source_work += mesh_.comm.all_reduce(parts_->source->work()).value();
  return now;
}

Totals Solver::totals() {
  settle();
  Totals totals = sum_state(mesh_, parts_->state);
  const Progress now = progress();
  totals.boundary_work = now.boundary_work;
  totals.source_work = now.source_work;
  return totals;
}

HostState Solver::state() {
  settle();
  return parts_->state.to_host();
}

}  // namespace rankine
