#include "mesh/search/bounds_tree.hpp"

#include <algorithm>
#include <array>

#include "accel/system/host_loops.hpp"

namespace rankine {
namespace {

struct TreeLeaf {
  Point centre;
  Index item;
};

/// Some leaves, and the place of their subtree, which has one node fewer than twice as many.
struct Subtree {
  std::span<TreeLeaf> leaves;
  TreeNode* root;
};

/// Splits the leaves at the median along the longest axis of their centres' bounding box.
std::array<Subtree, 2> halve(const Subtree& whole) {
  const std::span<TreeLeaf> leaves = whole.leaves;
  Bounds centres;
  for (const TreeLeaf& leaf : leaves) centres.add(leaf.centre);
  const Point sides = centres.high - centres.low;
  const int axis = sides.x >= greater(sides.y, sides.z) ? 0 : sides.y >= sides.z ? 1 : 2;
  const auto half = std::ssize(leaves) / 2;
  std::ranges::nth_element(leaves, leaves.begin() + half, {}, [axis](const TreeLeaf& leaf) {
    return std::pair(leaf.centre[axis], leaf.item);
  });
  *whole.root = {{}, -1, static_cast<Index>(2 * leaves.size() - 1)};
  return {{{leaves.first(half), whole.root + 1}, {leaves.subspan(half), whole.root + 2 * half}}};
}

void fill_subtree(std::span<const Bounds> boxes, const Subtree& subtree) {
  const Index first = subtree.leaves[0].item;
  if (subtree.leaves.size() == 1) {
    *subtree.root = {boxes[first], first, 1};
    return;
  }
  for (const Subtree& half : halve(subtree)) fill_subtree(boxes, half);
}

}  // namespace

std::vector<TreeNode> build_tree(std::span<const Bounds> boxes) {
  const char* const label = "search::tree";
  auto leaves = collect_on_host<TreeLeaf>(label, Blocks(boxes.size()), [&](Index i, auto& found) {
    if (boxes[i].low.x <= boxes[i].high.x) found.push_back({boxes[i].centre(), i});
  });
  if (leaves.empty()) return {};
  std::vector<TreeNode> tree(2 * leaves.size() - 1);

  // The top of the tree is split level by level, until its subtrees are small tasks.
  constexpr std::size_t leaves_in_task = 4096;
  std::vector<Subtree> level{{leaves, tree.data()}};
  while (level[0].leaves.size() > leaves_in_task) {
    std::vector<Subtree> next(2 * level.size());
    run_tasks(label, static_cast<Index>(level.size()),
              [&](Index s) { std::ranges::copy(halve(level[s]), &next[std::size_t{2} * s]); });
    level = std::move(next);
  }
  run_tasks(label, static_cast<Index>(level.size()),
            [&](Index s) { fill_subtree(boxes, level[s]); });
  for (auto n = std::ssize(tree) - 1; n >= 0; --n) {
    if (tree[n].item >= 0) continue;
    tree[n].bounds = tree[n + 1].bounds;
    tree[n].bounds.merge(tree[n + 1 + tree[n + 1].count].bounds);
  }
  return tree;
}

}  // namespace rankine
