#include "mesh/box.hpp"

#include <cmath>
#include "accel/system/host_loops.hpp"

namespace rankine {
namespace {

using Triple = std::array<GlobalId, 3>;

Triple unflatten(GlobalId id, const Triple& counts) {
  return {id % counts[0], id / counts[0] % counts[1], id / counts[0] / counts[1]};
}

/// The array of `make(id, indices)` for the points of a grid whose ids run from `first` up to
/// `end`.
template <class Make>
auto tabulate_grid(GlobalId first, GlobalId end, const Triple& counts, const Make& make) {
  HostArray<decltype(make(first, counts))> values(end - first);
  const Blocks blocks(values.size());
  run_tasks("mesh::box", blocks.count(), [&](Index block) {
    Triple at = unflatten(first + blocks.first(block), counts);
    for (Index i = blocks.first(block); i < blocks.end(block); ++i) {
      values[i] = make(first + i, at);
      if (++at[0] == counts[0]) at = unflatten(first + i + 1, counts);
    }
  });
  return values;
}

}  // namespace

Slab box_slab(const Communicator& comm, const Box& box) {
  Slab slab;
  slab.dimension = box.dimension;
  const std::array<std::string, max_sides> names{"xmin", "xmax", "ymin", "ymax", "zmin", "zmax"};
  for (int side = 0; side < side_count(box.dimension); ++side) {
    slab.labels.faces.push_back({names[side]});
  }

  const GlobalId total = box.cells[0] * box.cells[1] * box.cells[2];
  const GlobalId first = share_start(total, comm.rank(), comm.size());
  const GlobalId end = share_start(total, comm.rank() + 1, comm.size());
  if (first == end) return slab;

  const Triple nodes{box.cells[0] + 1, box.cells[1] + 1, box.cells[2] + 1};
  const GlobalId row = nodes[0];
  const GlobalId layer = box.dimension == 3 ? row * nodes[1] : 0;
  const std::array<GlobalId, max_corners> offsets{0,     1,         row + 1,         row,
                                                  layer, layer + 1, layer + row + 1, layer + row};
  const auto lowest_node = [&](const Triple& at) { return at[0] + row * at[1] + layer * at[2]; };
  const GlobalId first_node = lowest_node(unflatten(first, box.cells));
  const GlobalId last_node = lowest_node(unflatten(end - 1, box.cells)) + layer + row + 1;

  std::array<std::vector<double>, 3> planes{{{0}, {0}, {0}}};
  for (int axis = 0; axis < box.dimension; ++axis) {
    planes[axis].resize(nodes[axis]);
    for (GlobalId i = 0; i < nodes[axis]; ++i) {
      const double fraction = static_cast<double>(i) / static_cast<double>(box.cells[axis]);
      planes[axis][i] = std::lerp(box.min[axis], box.max[axis], fraction);
    }
  }
  slab.nodes = tabulate_grid(first_node, last_node + 1, nodes, [&](GlobalId id, const Triple& at) {
    return SlabNode{id, {planes[0][at[0]], planes[1][at[1]], planes[2][at[2]]}, 0};
  });
  slab.cells = tabulate_grid(first, end, box.cells, [&](GlobalId id, const Triple& at) {
    SlabCell cell{id, {}, 0, {}, {}};
    for (int k = 0; k < max_corners; ++k) {
      cell.corners[k] = {static_cast<Index>(lowest_node(at) + offsets[k] - first_node)};
    }
    for (int side = 0; side < side_count(box.dimension); ++side) {
      const GlobalId outermost = side % 2 == 0 ? 0 : box.cells[side / 2] - 1;
      if (at[side / 2] == outermost) cell.side_labels[side] = static_cast<Label>(side + 1);
    }
    return cell;
  });
  return slab;
}

}  // namespace rankine
