#include "mesh/exchange/ghost_layer.hpp"

#include "comm/route.hpp"

namespace rankine {
namespace {

/// A face's global number is c × max_sides + s, where c is the lower-numbered of its cells and s is
/// its side in that cell. Only a cell's owner sees all of the cell's neighbours, so the numbers of
/// a ghost cell's sides are requested from its owner.
std::vector<std::array<GlobalId, max_sides>> number_sides(const Mesh& mesh, const Ownership& cells,
                                                          const std::vector<Index>& partners) {
  const Index own = mesh.cells().size();
  const auto number_at = [&](Index side_index) {
    return cells.numbers[side_index / max_sides] * max_sides + side_index % max_sides;
  };
  std::vector<std::array<GlobalId, max_sides>> numbers(own);
  for (Index side_index = 0; side_index < own * max_sides; ++side_index) {
    numbers[side_index / max_sides][side_index % max_sides] =
        std::min(number_at(side_index),
                 number_at(partners[side_index] < 0 ? side_index : partners[side_index]));
  }
  const Route route(mesh.comm, {cells.owners.begin() + own, cells.owners.end()});
  std::vector<std::array<GlobalId, max_sides>> answers;
  for (const GlobalId asked :
       route.forward(std::vector(cells.numbers.begin() + own, cells.numbers.end()))) {
    answers.push_back(numbers[asked - mesh.first_cell]);
  }
  answers = route.backward(answers);
  numbers.insert(numbers.end(), answers.begin(), answers.end());
  return numbers;
}

void add_faces(const Mesh& mesh, const HostArray<Corners>& corners, GhostLayer& layer) {
  const std::vector<Index> partners = match_sides(mesh.dimension, corners);
  const auto numbers = number_sides(mesh, layer.cells, partners);
  std::vector<Index> face_at(partners.size(), -1);
  const auto face_of = [&](Index side_index) {
    if (face_at[side_index] >= 0) return Face{face_at[side_index]};
    const GlobalId number = numbers[side_index / max_sides][side_index % max_sides];
    const Index partner = partners[side_index] < 0 ? side_index : partners[side_index];
    face_at[side_index] = face_at[partner] = layer.face_nodes.size();
    layer.faces.numbers.push_back(number);
    const Index lower =
        layer.cells.numbers[partner / max_sides] == number / max_sides ? partner : side_index;
    for (const Node node :
         vertices_of(mesh.dimension, corners[lower / max_sides], lower % max_sides)) {
      layer.face_nodes.values.push_back(node);
    }
    layer.face_nodes.close_list();
    return Face{face_at[side_index]};
  };

  for (const auto [cell, side] : mesh.outer_faces) face_of(cell.index * max_sides + side);
  for (Index side_index = 0; side_index < std::ssize(partners); ++side_index) {
    if (partners[side_index] != collapsed_side)
      layer.cell_faces.values.push_back(face_of(side_index));
    if (side_index % max_sides == max_sides - 1) layer.cell_faces.close_list();
  }
}

}  // namespace

GhostLayer::GhostLayer(const Mesh& mesh) : GhostedCells(mesh) {
  for (const Corners& cell : corners) {
    for (const Node node : vertices_of(mesh.dimension, cell)) cell_nodes.values.push_back(node);
    cell_nodes.close_list();
  }
  add_faces(mesh, corners, *this);
  find_owners(mesh.comm, mesh.first_cell * max_sides, faces);
}

}  // namespace rankine
