// Every source of a mesh, whether a file reader or a generator, produces a Slab. The rest of the
// code knows the source only through it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "accel/real3.hpp"
#include "accel/system/host_array.hpp"
#include "comm/communicator.hpp"
#include "mesh/corners.hpp"

namespace rankine {

/// The order of a mesh's cells in memory, which its nodes follow. `input` is that of their ids.
enum class Ordering { hilbert, input, random };

/// Stands for the set of named groups that an item is in. Zero is the empty set.
using Label = std::uint16_t;

/// The group names behind each label of one item kind.
using LabelTable = std::vector<std::vector<std::string>>;

struct Labels {
  LabelTable cells{{}};
  LabelTable faces{{}};
  LabelTable nodes{{}};
  std::string why_empty{};  ///< Text to add to an error message if the source has lost its groups.
};

struct SlabNode {
  GlobalId id;  ///< It is not negative, and is the same on every rank that holds the node.
  Point position;
  Label label;
};

/// Some of a cell's sides.
struct SideSet {
  std::uint8_t bits;

  bool contains(int side) const { return (bits >> side & 1) != 0; }
  void insert(int side) { bits |= 1 << side; }
};

template <class Vertex>
struct CellRecord {
  GlobalId id;  ///< The cell's id in the source, used in messages and dumps.
  std::array<Vertex, max_corners> corners;
  Label label;
  std::array<Label, max_sides> side_labels;
  SideSet periodic_sides;  ///< See `Slab::marks_periodic_sides`.
};

/// A cell whose corners are indices into the slab's nodes.
using SlabCell = CellRecord<Node>;

/// Any share of a mesh's cells, in any order, with the nodes that they use.
struct Slab {
  int dimension = 3;
  HostArray<SlabCell> cells;
  HostArray<SlabNode> nodes;
  Labels labels;  ///< They are the same on every rank.
  /// If true, the cells, taken rank after rank, are already in the order of an earlier Mesh, which
  /// is to be kept.
  bool ordered = false;
  Ordering ordering = Ordering::hilbert;  ///< The order that the cells get if they have none.
  /// Outer faces that one of these takes to each other are joined, as a periodic boundary.
  std::vector<Point> translations{};
  /// If true, only the outer faces among the cells' `periodic_sides` are joined, and all must be.
  bool marks_periodic_sides = false;

  Point mean_position(const ShortList<Node>& vertices) const {
    Point sum{0, 0, 0};
    for (const Node node : vertices) sum += nodes[node.index].position;
    return sum / static_cast<double>(vertices.size());
  }
};

/// Makes a slab of cells that name their nodes by id. `directory` is this rank's share of all the
/// nodes: those whose `rendezvous_rank` it is, by ascending id. A node that is in no directory has
/// the id -1 in the slab. Collective.
Slab attach_nodes(const Communicator& comm, const std::vector<CellRecord<GlobalId>>& cells,
                  const std::vector<SlabNode>& directory);

/// Sends cell i, with its nodes, to rank `destinations[i]`. The cells received are ordered by
/// sending rank, and each sender's cells keep their order. Collective.
Slab migrate(const Communicator& comm, Slab slab, const std::vector<int>& destinations);

}  // namespace rankine
