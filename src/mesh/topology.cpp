#include "mesh/topology.hpp"

#include "mesh/patch/patches.hpp"
#include "mesh/side_across.hpp"

namespace rankine {

const GhostedCells& Topology::ghosted() const {
  if (!ghosted_) ghosted_ = std::make_shared<GhostedCells>(*mesh_);
  return *ghosted_;
}

const GhostLayer& Topology::faces() const {
  if (!faces_) faces_ = std::make_shared<GhostLayer>(*mesh_);
  return *faces_;
}

void Topology::release_host_lists() { ghosted_ = faces_; }

Lists<Cell> Topology::face_neighbours() {
  const Lists<Cell> face_cells = lists<Face, Cell>();
  Lists<Cell> neighbours;
  for (Index cell = 0; cell < faces().cell_faces.size(); ++cell) {
    for (const Face face : faces().cell_faces[cell]) {
      for (const Cell other : face_cells[face.index]) {
        if (other.index != cell) neighbours.values.push_back(other);
      }
    }
    neighbours.close_list();
  }
  return neighbours;
}

Lists<Node> Topology::edge_neighbours() {
  Lists<Node> ends;
  const Lists<Index> slices = node_corner_lists().to_host();
  const NodeCorners corners{
      {{slices.starts.data(), slices.starts.size()}, {slices.values.data(), slices.values.size()}}};
  for (Index n = 0; n < mesh_->nodes().size(); ++n) {
    for (Index e = 0; e < corners.padded_length(Node{n}); ++e) {
      const Index corner = slices.values[corners.entry(Node{n}, e)];
      if (corner < 0) break;
      for (int axis = 0; axis < mesh_->dimension; ++axis) {
        const Node end =
            ghosted().corners[cell_of(corner)][along_axis(place_in_cell(corner), axis)];
        if (end.index != n &&
            std::count(ends.values.begin() + ends.starts[n], ends.values.end(), end) == 0)
          ends.values.push_back(end);
      }
    }
    ends.close_list();
  }
  return ends;
}

void Topology::synchronize_positions(const Field<Node, Real3>& positions) {
  synchronize(positions);
  const auto x = positions.write();
  for_each(
      queue_, "topology::shift", ghosts<Node>().shifted.read(),
      KOKKOS_LAMBDA(const ShiftedItem& image) {
        x[Node{image.item}] += vector_cast<Real>(image.shift);
      });
}

HaloPlan Topology::plan_for_copies() const {
  std::vector<Index> copies;
  for (const Node copy : mesh_->periodic.copies()) copies.push_back(copy.index);
  return plan_from_owners(comm_, ownership<Node>(), copies);
}

namespace {

/// In double precision, a large mesh is spared a copy on the host.
template <class T>
Field<Node, T> upload_positions(const Queue& queue, const HostArray<Point>& positions) {
  const char* const label = "topology::initial_positions";
  if constexpr (std::is_same_v<T, Point>) {
    return {queue, label, positions};
  } else {
    return {queue, label, tabulate_on_host(label, positions.size(), [&](Index n) {
              return vector_cast<Real>(positions[n]);
            })};
  }
}

}  // namespace

FieldView<Node, const Real3> Topology::initial_positions() {
  return cached<Field<Node, Real3>, Node>(
             [&] { return upload_positions<Real3>(queue_, mesh_->positions); })
      .read();
}

NumArray<Index> tabulate_corners(const Queue& queue, const HostArray<Corners>& of_cells,
                                 int count) {
  const NumArray<Corners> rows(queue, "topology::corners", of_cells);
  NumArray<Index> table(queue, "topology::corner_nodes", count * rows.size());
  const auto cells = rows.read();
  const auto nodes = table.write();
  for_each(
      queue, table.label(), Range(cells.size()), KOKKOS_LAMBDA(Index c) {
        for (int k = 0; k < count; ++k) nodes[k * cells.size() + c] = cells[c][k].index;
      });
  queue.barrier();
  return table;
}

CornerNodes Topology::corner_nodes() {
  const int corners = corner_count(mesh_->dimension);
  const NumArray<Index>& table = cached<NumArray<Index>, CornerNodes>(
      [&] { return tabulate_corners(queue_, ghosted().corners, corners); });
  return {{table.read(), table.size() / corners}};
}

const NodeCornerLists& Topology::node_corner_lists() {
  return cached<NodeCornerLists, NodeCorners>(
      [&] { return list_node_corners(queue_, *mesh_, ghosted(), corner_nodes()); });
}

NodeCorners Topology::node_corners() { return {node_corner_lists().read()}; }

/// Gives each side the one that it meets, and each outer face what is beyond it.
NumArray<Index> tabulate_sides(const Queue& queue, const Mesh& mesh, const SideAcross& across,
                               const std::vector<Index>& beyond_faces) {
  const Index cells = mesh.cells().size();
  const int count = side_count(mesh.dimension);
  NumArray<Index> table(queue, "topology::sides", count * cells);
  const auto sides = table.write();
  for_each(
      queue, "topology::sides", mesh.cells(), KOKKOS_LAMBDA(Cell c) {
        for (int side = 0; side < count; ++side) sides[side * cells + c.index] = across(c, side);
      });
  const NumArray<CellSide> outer_faces(queue, "topology::outer_faces", mesh.outer_faces);
  const NumArray<Index> outside(queue, "topology::beyond", beyond_faces);
  const auto faces = outer_faces.read();
  const auto beyond = outside.read();
  for_each(
      queue, "topology::beyond", Range(beyond.size()),
      KOKKOS_LAMBDA(Index f) { sides[faces[f].side * cells + faces[f].cell.index] = beyond[f]; });
  queue.barrier();
  return table;
}

CellTable Topology::sides_across() {
  const NumArray<Index>& table = cached<NumArray<Index>, CellTable>([&] {
    return tabulate_sides(queue_, *mesh_, {mesh_->dimension, corner_nodes(), node_corners()},
                          beyond_);
  });
  return {table.read(), mesh_->cells().size()};
}

Patches& Topology::patches() {
  return *cached<std::shared_ptr<Patches>, Cell>(
      [&] { return std::make_shared<Patches>(queue_, *mesh_); });
}

}  // namespace rankine
