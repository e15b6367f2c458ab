#pragma once

#include <vector>

#include "accel/system/host_loops.hpp"
#include "comm/route.hpp"
#include "mesh/search/bounds_tree.hpp"

namespace rankine {

/// The items of all ranks whose `bounds()` overlap this rank's region, ready to be searched.
template <class Item>
class ItemsInRegion {
 public:
  /// Collective.
  ItemsInRegion(const Communicator& comm, const Bounds& region, std::span<const Item> mine) {
    const std::vector<TreeNode> regions = build_tree(comm.all_gather(std::vector{region}));
    const char* const label = "search::items";
    struct Delivery {
      Index item;
      int rank;
    };
    const auto deliveries =
        collect_on_host<Delivery>(label, Blocks(mine.size()), [&](Index i, auto& found) {
          visit_overlapping(regions, mine[i].bounds(), [&](int rank) {
            found.push_back({i, rank});
          });
        });
    std::vector<int> destinations(deliveries.size());
    std::ranges::transform(deliveries, destinations.begin(), &Delivery::rank);
    items_ =
        Route(comm, destinations).forward(tabulate_on_host(label, deliveries.size(), [&](Index d) {
          return mine[deliveries[d].item];
        }));
    tree_ = build_tree(
        tabulate_on_host(label, items_.size(), [&](Index i) { return items_[i].bounds(); }));
  }

  /// Calls `visit(item)` for each one that overlaps `box`.
  template <class Visit>
  void visit_within(const Bounds& box, const Visit& visit) const {
    visit_overlapping(tree_, box, [&](Index i) { visit(items_[i]); });
  }

 private:
  HostArray<Item> items_;
  std::vector<TreeNode> tree_;
};

}  // namespace rankine
