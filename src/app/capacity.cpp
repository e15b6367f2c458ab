#include "app/capacity.hpp"

#include <cmath>

#include "accel/system/host_memory.hpp"
#include "app/console.hpp"
#include "app/platform.hpp"
#include "comm/together.hpp"

namespace rankine {
namespace {

// The longest array of a rank must fit in an Index. This leaves 7% for ghosts and uneven shares.
constexpr double max_entries_per_rank = 2e9;

/// The length of the longest array, summed over all ranks.
double most_entries(const MeshSize& size, const Problem& problem) {
  const double corners = max_corners * size.cells;
  if (!problem.may_remap() || size.dimension == 2) return corners;
  // The remap lists the four cells around each edge, and a node starts up to three edges.
  return std::max(corners, 12 * size.nodes);
}

}  // namespace

// The size of the state is computed from the field list. The other multiples of sizeof(Real) count
// the arrays that the cycles and the boundary conditions allocate. The remaining constants are
// fitted to measured peak memory use.
MemoryNeed::MemoryNeed(const MeshSize& size, const Execution& execution, const Problem& problem) {
  FieldBytes stored;
  FieldBytes derived;
  const FieldChoice choice = fields_of(problem, size.dimension);
  for_each_state_field(choice, [&](const auto& info) { stored.add(info); });
  for_each_derived_field(choice, [&](const auto& info) { derived.add(info); });
  const auto total = [&](const FieldBytes& bytes) {
    return size.cells * static_cast<double>(bytes.per_cell) +
           size.nodes * static_cast<double>(bytes.per_node);
  };

  constexpr double real = sizeof(Real);
  const double corners = corner_count(size.dimension);
  const Kernels kernels = execution.kernels;
  const double dimension = size.dimension;
  const double remap = problem.remaps_from_start()
                           ? size.cells * ((6 * dimension + 11) * real + 12 * corners) +
                                 size.nodes * ((4 * dimension + 13) * real + 32 * dimension + 16)
                           : 0;
  const bool is_heavy = !(problem.gravity == Point{}) || problem.can_tear() ||
                        (problem.has_several_materials() && problem.remaps_from_start());
  const bool may_recompute = !is_heavy || (size.dimension == 3 && problem.remaps_from_start());
  const bool stores = kernels == Kernels::fused_storing || problem.has_strength() ||
                      problem.axisymmetric || !may_recompute;
  const double cached = stores ? dimension * (corners - 1) + 2 : 4;
  // In a random order, the cells of a patch share no nodes, so each corner has a slot of its own.
  const double slots = execution.ordering == Ordering::random ? corners * (4 * real + 16) : 0;
  const double cycle_per_cell = is_fused(kernels) ? (8 + cached) * real + 4 * corners + 35 + slots
                                                  : (4 * real + 4) * corners + 32;
  const double fields = remap + total(stored) + size.cells * cycle_per_cell +
                        size.nodes * (9 * real + 12) + size.outer_faces * (30 * real + 280);
  const double mesh_and_output = total(stored) + total(derived) + size.cells * (2 * corners + 129) +
                                 size.nodes * 50 + size.outer_faces * 500;
  const double set_up = size.cells * 220 + size.nodes * 130 + size.outer_faces * 900;
  // Managed memory may overflow to the host.
  const bool on_device =
      execution.backend == Backend::device && execution.tuning.memory == Memory::device;
  // A CPU run gives up its force cache while it writes output.
  const double released = is_fused(kernels) ? size.cells * std::min(cached, 16.0) * real : 0;
  host = std::max(set_up, mesh_and_output + (on_device ? 0 : fields - released));
  device = on_device ? fields : 0;
}

double fewest_ranks(const MeshSize& size, const Problem& problem) {
  return std::ceil(most_entries(size, problem) / max_entries_per_rank);
}

void require_memory(const MeshSize& size, const MemoryNeed& need, const MemorySupply& supply) {
  const auto require = [&](double total, int sharing_ranks, std::size_t free, const char* kind,
                           const char* holder) {
    const double share = total / supply.ranks * sharing_ranks;
    if (share <= static_cast<double>(free)) return;
    throw system_failure(
        fmt::format("{:.0f} cells need about {} of {} memory. On {} that is {} for {}, which has "
                    "{} free; use more nodes or fewer cells",
                    size.cells, bytes_text(total), kind, counted(supply.ranks, "rank"),
                    bytes_text(share), holder, bytes_text(static_cast<double>(free))));
  };
  require(need.host, supply.ranks_on_node, supply.node_bytes, "host", "this node");
  require(need.host, 1, supply.process_bytes, "host", "a process under this ulimit");
  require(need.device, supply.ranks_on_gpu, supply.gpu_bytes, "GPU", "this GPU");
  if (supply.gpu_shares_host_memory) {
    require(need.host + need.device, supply.ranks_on_node, supply.node_bytes, "shared host and GPU",
            "this node");
  }
}

void require_capacity(const Communicator& comm, const MeshSize& size, const Execution& execution,
                      const Problem& problem) {
  const Runner runner(execution.backend);
  const int ranks_on_node = comm.node().size();
  const int ranks_on_gpu = gather_placements(comm, runner)[comm.rank()].sharing_ranks;
  together(comm, [&] {
    const DeviceInfo device = runner.info();
    require_memory(size, MemoryNeed(size, execution, problem),
                   {comm.size(), ranks_on_node, ranks_on_gpu, free_node_bytes(),
                    free_process_bytes(), device.free_bytes, device.shares_host_memory});
    const double ranks = fewest_ranks(size, problem);
    if (comm.size() >= ranks) return;
    throw bad_input(fmt::format(
        "{:.0f} cells need at least {:.0f} ranks, whose indices have 32 bits. A rank holds 250 "
        "million cells, or about 165 million in 3D unless mesh.motion is lagrangian",
        size.cells, ranks));
  });
}

}  // namespace rankine
