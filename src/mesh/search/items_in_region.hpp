#pragma once

#include <vector>

#include "comm/route.hpp"
#include "mesh/search/bounds_tree.hpp"

namespace rankine {

/// The items of all ranks whose `bounds()` overlap this rank's region, ready to be searched.
template <class Item>
class ItemsInRegion {
 public:
  /// Collective.
  ItemsInRegion(const Communicator& comm, const Bounds& region, const std::vector<Item>& mine) {
    const std::vector<TreeNode> regions = build_tree(comm.all_gather(std::vector{region}));
    std::vector<Item> sent;
    std::vector<int> destinations;
    for (const Item& item : mine) {
      visit_overlapping(regions, item.bounds(), [&](int rank) {
        sent.push_back(item);
        destinations.push_back(rank);
      });
    }
    items_ = Route(comm, destinations).forward(sent);
    std::vector<Bounds> boxes;
    boxes.reserve(items_.size());
    for (const Item& item : items_) boxes.push_back(item.bounds());
    tree_ = build_tree(boxes);
  }

  /// Calls `visit(item)` for each one that overlaps `box`.
  template <class Visit>
  void visit_within(const Bounds& box, const Visit& visit) const {
    visit_overlapping(tree_, box, [&](Index i) { visit(items_[i]); });
  }

 private:
  std::vector<Item> items_;
  std::vector<TreeNode> tree_;
};

}  // namespace rankine
