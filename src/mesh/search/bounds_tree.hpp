// A bounding volume hierarchy, which finds the items near a location without testing all of them.
#pragma once

#include <span>
#include <vector>

#include "mesh/search/bounds.hpp"

namespace rankine {

/// A tree is stored in depth-first order, so a branch's first child follows it.
struct TreeNode {
  Bounds bounds;
  Index item;   ///< The item of a leaf, or -1 for a branch.
  Index count;  ///< The number of nodes in this subtree, including this one.
};

/// A tree with a leaf for each box that is not empty.
std::vector<TreeNode> build_tree(std::span<const Bounds> boxes);

/// Descends into every tree node for which `enters(bounds)` is true, and calls `visit(item)` for
/// each such leaf.
template <class Enters, class Visit>
RANKINE_FUNCTION void search_tree(const TreeNode* root, const Enters& enters, const Visit& visit) {
  for (const TreeNode* node = root; node != root + root->count;) {
    const bool entered = enters(node->bounds);
    if (entered && node->item >= 0) visit(node->item);
    node += entered ? 1 : node->count;
  }
}

/// Calls `visit(item)` for each leaf that overlaps `box`.
template <class Visit>
void visit_overlapping(const std::vector<TreeNode>& tree, const Bounds& box, const Visit& visit) {
  if (tree.empty()) return;
  search_tree(
      tree.data(), [&](const Bounds& bounds) { return bounds.overlaps(box); }, visit);
}

/// An item that is near the point, though not always the nearest.
RANKINE_FUNCTION Index nearby_item(const TreeNode* node, const Point& point) {
  while (node->item < 0) {
    const TreeNode* const first = node + 1;
    const TreeNode* const second = first + first->count;
    const bool nearer =
        first->bounds.squared_distance(point) < second->bounds.squared_distance(point);
    node = nearer ? first : second;
  }
  return node->item;
}

}  // namespace rankine
