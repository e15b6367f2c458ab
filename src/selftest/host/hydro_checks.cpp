#include <fmt/format.h>

#include <numbers>

#include "hydro/setup/initial.hpp"
#include "hydro/solver.hpp"
#include "mesh/box.hpp"
#include "selftest/checks.hpp"

namespace rankine::selftest {
namespace {

constexpr bool is_double = sizeof(Real) == sizeof(double);
constexpr double round_off = is_double ? 1e-10 : 1e-3;
constexpr double drift_limit = is_double ? 1e-13 : 1e-6;

/// A blast in a walled box of odd sizes. Together the cases run every model, both remaps and
/// contact.
struct Case {
  const char* name;
  Box box;
  enum Physics { fluid, gravity, solid, contact } physics = fluid;
  bool axisymmetric = false;
  MeshMotion motion = MeshMotion::lagrangian;
  bool has_two_materials = true;
};

const Box plane{2, {13, 11, 1}};
const Box block{3, {7, 5, 3}};
const std::array<Case, 16> cases{{
    {"a planar fluid", plane},
    {"a 3D fluid", {3, {13, 11, 9}}},
    {"one patch with four times as many nodes as cells", {3, {61, 1, 1}}},
    {"a planar fluid under gravity", plane, Case::gravity},
    {"a fluid in r-z under gravity", plane, Case::gravity, true},
    {"a 3D fluid under gravity", block, Case::gravity},
    {"a planar solid", plane, Case::solid},
    {"a solid in r-z", plane, Case::solid, true},
    {"a 3D solid", block, Case::solid},
    {"a planar remap", plane, Case::fluid, false, MeshMotion::eulerian, false},
    {"a 3D remap", block, Case::fluid, false, MeshMotion::eulerian, false},
    {"a remap in r-z", plane, Case::fluid, true, MeshMotion::eulerian, false},
    {"a planar remap with mixed cells", plane, Case::fluid, false, MeshMotion::eulerian},
    {"a 3D remap with mixed cells", block, Case::fluid, false, MeshMotion::eulerian},
    {"a 3D remap under gravity", block, Case::gravity, false, MeshMotion::eulerian, false},
    {"a ring that meets itself",
     {3, {2, 23, 1}},
     Case::contact,
     false,
     MeshMotion::lagrangian,
     false},
}};

/// The box is bent into a ring whose free ends are on either side of y = 0, this many radians away.
constexpr double half_gap = 0.01;

Point on_ring(const Point& at) {
  const double angle = half_gap + 2 * (std::numbers::pi - half_gap) * at.y;
  return {(2 + at.x) * std::cos(angle), (2 + at.x) * std::sin(angle), at.z};
}

Slab slab_of(const Communicator& comm, const Case& tried) {
  Slab slab = box_slab(comm, tried.box);
  if (tried.physics != Case::contact) return slab;
  for (SlabNode& node : slab.nodes) node.position = on_ring(node.position);
  return slab;
}

/// The blast is at the other end. Without contact, this one would expand into the gap.
bool far_end_is_pushed_back(const Mesh& mesh, const HostState& state) {
  for (Index n = 0; n < mesh.nodes().size(); ++n) {
    const Point& first = mesh.positions[n];
    const bool is_at_far_end = first.x > 0 && first.y < 0 && first.y > -4 * half_gap;
    if (is_at_far_end && state.position[n].y > first.y) return false;
  }
  return true;
}

Problem problem_of(const Case& tried) {
  Problem problem;
  problem.motion = tried.motion;
  problem.axisymmetric = tried.axisymmetric;
  problem.materials = {{"gas", {Eos::Kind::ideal_gas, 1.4F}},
                       {"liquid", {Eos::Kind::stiffened_gas, 4.5F, 0.25F}}};
  if (tried.physics == Case::gravity) problem.gravity = {0, -1, 0};
  if (tried.physics == Case::solid)
    problem.materials[1].strength = {.shear_modulus = 1, .yield_stress = 0.25F};
  problem.cell_groups["far"] = {[](const Point& at) { return at.x > 0.25 ? 1.0 : 0.0; },
                                "selftest"};
  const auto constant = [](double value) { return [value](const Point&) { return value; }; };
  const MaterialId far = tried.has_two_materials ? 1 : 0;
  problem.initial = {{std::nullopt, 0, constant(1), constant(0.01), true, {}, "", ""},
                     {GroupName{"far", ""}, far, constant(2), constant(0.01), true, {}, "", ""}};
  problem.deposits = {{{0, 0, 0}, 1, "selftest"}};
  problem.boundaries.resize(tried.axisymmetric ? 2 : 1);
  problem.boundaries.back().is_axis = tried.axisymmetric;
  if (tried.physics == Case::contact) {
    problem.deposits[0].at = on_ring({});
    problem.boundaries.push_back({{{"ymin", ""}, {"ymax", ""}}, BoundaryCondition::Type::free, {}});
  }
  return problem;
}

HostState run(const Queue& queue, const Case& tried, Kernels kernels) {
  const Communicator comm = Communicator::self();
  const Mesh mesh(comm, slab_of(comm, tried));
  const Problem problem = problem_of(tried);
  Solver solver(queue, mesh, problem, kernels, initial_state(mesh, problem));
  const double before = solver.totals().energy();
  try {
    while (solver.cycle() < 50) solver.step(1e9);
  } catch (const Breakdown& breakdown) {
    throw std::runtime_error(fmt::format("in {}, {}", tried.name, breakdown.what()));
  }
  const Totals after = solver.totals();
  HostState state = solver.state();
  const auto expect = [&](bool holds, const char* what) {
    require(holds, fmt::format("{}, in {},", what, tried.name), mesh.cells().size());
  };
  expect(after.kinetic_energy > 0.01 * before, "the blast's motion");
  expect(std::abs(after.energy() - after.source_work - before) < drift_limit * before,
         "the total energy");
  const bool should_mix = tried.motion == MeshMotion::eulerian && tried.has_two_materials;
  expect(state.mixed.values.empty() != should_mix, "the number of mixed cells");
  expect(tried.physics != Case::contact || far_end_is_pushed_back(mesh, state), "the contact");
  return state;
}

/// The largest difference in any field, as a share of that field's maximum.
double difference(const HostState& a, const HostState& b) {
  const auto in = [](const auto& x, const auto& y, const auto& size) {
    double gap = 0;
    double largest = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      gap = std::max<double>(gap, size(x[i] - y[i]));
      largest = std::max<double>(largest, size(x[i]));
    }
    return gap / largest;
  };
  const auto length = [](const Real3& v) { return norm(vector_cast<double>(v)); };
  return std::max({in(a.position, b.position, length), in(a.velocity, b.velocity, length),
                   in(a.energy, b.energy, [](Real e) { return std::abs(e); })});
}

}  // namespace

std::string check_cycles_agree(const Queue& queue) {
  for (const Case& tried : cases) {
    const HostState fused = run(queue, tried, Kernels::fused);
    for (const Kernels kernels : {Kernels::plain, Kernels::plain_atomic}) {
      const double gap = difference(fused, run(queue, tried, kernels));
      if (!(gap <= round_off))
        throw std::runtime_error(
            fmt::format("plain and fused differ by {:.2g}, in {}", gap, tried.name));
    }
  }
  return {};
}

std::string check_bits_match_host(const Queue& queue) {
  const Queue host{Runner(built_backends().front())};
  double gap = 0;
  for (const Case& tried : cases) {
    for (const Kernels kernels : {Kernels::fused, Kernels::fused_storing, Kernels::plain}) {
      const HostState expected = run(host, tried, is_fused(kernels) ? Kernels::fused : kernels);
      gap = std::max(gap, difference(expected, run(queue, tried, kernels)));
    }
  }
  // AMD does not promise a correctly rounded square root.
  const bool may_differ = queue.on_device() && device_api() == "HIP";
  const std::string remark =
      gap == 0 ? "identical" : fmt::format("not identical: they differ by {:.2g}", gap);
  if (!(gap <= (may_differ ? round_off : 0))) throw std::runtime_error(remark);
  return may_differ ? remark : "";
}

}  // namespace rankine::selftest
