// A periodic mesh keeps a node on each side of a periodic boundary, so that every cell has its true
// shape. Those nodes are images of each other: they have different positions, and one mass and one
// velocity. The image with the lowest global number is the primary, and the others are its copies.
#pragma once

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "mesh/slab.hpp"

namespace rankine {

/// The nodes that this rank and another both hold, in the same order on both.
struct Neighbour {
  int rank;
  std::vector<Node> nodes;
};

/// How many times each of the translations is applied.
using LatticeOffset = std::array<int, 3>;

struct PeriodicNode {
  Node node;
  GlobalId primary;      ///< The global number of its primary.
  LatticeOffset offset;  ///< It leads from the primary to this node.
  Point primary_position;
};

/// Everything here is empty if the mesh is not periodic.
struct Periodicity {
  std::vector<Point> translations;  ///< They are linearly independent.
  std::vector<PeriodicNode> nodes;  ///< This rank's nodes that have images, in ascending order.
  /// For each node, the first of its images on this rank, which stands for all of them in sums.
  HostArray<Node> representatives;
  /// As the mesh's neighbours, but with each node's images taken as one: its representative.
  std::vector<Neighbour> neighbours;
  GlobalId face_pairs = 0;      ///< How many pairs of faces are joined, on all ranks.
  std::set<Label> face_labels;  ///< Those of this rank's faces on the periodic boundaries.

  bool any() const { return !translations.empty(); }

  Point shift(const LatticeOffset& offset) const {
    Point sum{0, 0, 0};
    for (std::size_t t = 0; t < translations.size(); ++t)
      sum += static_cast<double>(offset[t]) * translations[t];
    return sum;
  }

  /// Every offset that applies each translation at most once, in either direction. Zero is first.
  std::vector<LatticeOffset> nearest_offsets() const {
    std::vector<LatticeOffset> offsets{{}};
    for (std::size_t t = 0; t < translations.size(); ++t) {
      for (std::size_t i = 0, count = offsets.size(); i < 2 * count; ++i) {
        offsets.push_back(offsets[i / 2]);
        offsets.back()[t] = i % 2 == 0 ? -1 : 1;
      }
    }
    return offsets;
  }

  /// Returns null for a node that has no image.
  const PeriodicNode* find(Node node) const {
    const auto found = std::partition_point(
        nodes.begin(), nodes.end(),
        [&](const PeriodicNode& other) { return other.node.index < node.index; });
    return found != nodes.end() && found->node == node ? &*found : nullptr;
  }
  bool is_copy(Node node) const {
    const PeriodicNode* const found = find(node);
    return found != nullptr && found->offset != LatticeOffset{};
  }
  std::vector<Node> copies() const {
    std::vector<Node> found;
    for (const PeriodicNode& image : nodes) {
      if (image.offset != LatticeOffset{}) found.push_back(image.node);
    }
    return found;
  }
  Node representative(Node node) const { return any() ? representatives[node.index] : node; }
};

}  // namespace rankine
