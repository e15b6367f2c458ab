#include "mesh/construct/partition.hpp"

#include <numeric>

#include "comm/numbering.hpp"
#include "mesh/construct/curve_order.hpp"

namespace rankine {
namespace {

Numbering number_in_turn(const Communicator& comm, std::size_t count) {
  Numbering order{std::vector<GlobalId>(count), comm.sum(static_cast<GlobalId>(count))};
  std::iota(order.numbers.begin(), order.numbers.end(), comm.sum_before(std::ssize(order.numbers)));
  return order;
}

Numbering number_along_curve(const Communicator& comm, const Slab& slab) {
  const HostArray<CurveKey> keys = curve_keys(comm, slab);
  return number_keys(comm, std::vector(keys.begin(), keys.end()),
                     [&](const std::vector<CurveKey>& received) {
                       const HostArray<Index> order = curve_order(slab.dimension, received);
                       return tabulate_on_host("mesh::sort", order.size(), [&](Index i) {
                         return IndexedKey<CurveKey>{received[order[i]], order[i]};
                       });
                     });
}

}  // namespace

HostArray<Index> partition(const Communicator& comm, Slab& slab, int patch_cells) {
  if (comm.size() == 1 && !slab.ordered) return curve_order(slab.dimension, curve_keys(comm, slab));
  const Numbering global =
      slab.ordered ? number_in_turn(comm, slab.cells.size()) : number_along_curve(comm, slab);
  const GlobalId stretches = (global.count + patch_cells - 1) / patch_cells;
  std::vector<int> destinations(global.numbers.size());
  for_each_on_host("mesh::destinations", Blocks(destinations.size()), [&](Index c) {
    destinations[c] = share_holder(stretches, global.numbers[c] / patch_cells, comm.size());
  });
  slab = migrate(comm, std::move(slab), destinations);

  const std::vector<GlobalId> numbers = Route(comm, destinations).forward(global.numbers);
  const GlobalId first = share_start(stretches, comm.rank(), comm.size()) * patch_cells;
  HostArray<Index> order(numbers.size());
  for_each_on_host("mesh::order", Blocks(order.size()),
                   [&](Index c) { order[numbers[c] - first] = c; });
  return order;
}

}  // namespace rankine
