#include "hydro/boundary/host/flat_walls.hpp"

#include <map>

#include "accel/system/host_loops.hpp"
#include "hydro/boundary/host/wall_facets.hpp"

namespace rankine {
namespace {

/// The smallest rectangle that holds a flat wall and is aligned with the wall's first face.
struct Rectangle {
  GlobalId wall;
  Point origin, along, across;
  Bounds extent{};  ///< Its x is measured in the direction `along`, and its y in `across`.
  double wall_area = 0;
  double depth = 0;  ///< The depth of the deepest cell next to the wall.

  void add(int dimension, const FacePoints& face, double cell_depth) {
    for (const Point& corner : face)
      extent.add({dot(corner - origin, along), dot(corner - origin, across), 0});
    wall_area += norm(face_area(dimension, face));
    depth = greater(cell_depth, depth);
  }
  void merge(const Rectangle& other) {
    extent.merge(other.extent);
    wall_area += other.wall_area;
    depth = greater(other.depth, depth);
  }

  FacePoints corners() const {
    const auto at = [&](double x, double y) { return origin + x * along + y * across; };
    const auto [low, high] = extent;
    return {at(low.x, low.y), at(high.x, low.y), at(high.x, high.y), at(low.x, high.y)};
  }
  bool is_filled(int dimension) const {
    return norm(face_area(dimension, corners())) <= (1 + 1e-9) * wall_area;
  }
};

/// An empty rectangle for each flat wall, the same on every rank.
std::map<GlobalId, Rectangle> start_rectangles(const Mesh& mesh, const BoundaryLayout& layout,
                                               const DrawnWalls& walls) {
  const int corners = corner_count(mesh.dimension - 1);
  const GlobalId first_face = mesh.comm.sum_before(std::ssize(layout.faces));
  std::vector<Rectangle> mine;
  for (Index f = 0; f < std::ssize(layout.faces); ++f) {
    const bool is_wall = layout.terms[std::size_t{1} * f * corners].wall >= 0;
    if (!is_wall || walls.face_walls[f] != (first_face + f) * corners) continue;
    const FacePoints face = face_points(mesh, layout.faces[f].face);
    const Point along = normalized(face[1] - face[0]);
    mine.push_back({walls.face_walls[f], face[0], along,
                    cross(normalized(face_area(mesh.dimension, face)), along)});
  }
  std::map<GlobalId, Rectangle> rectangles;
  for (const Rectangle& rectangle : mesh.comm.all_gather(mine))
    rectangles.emplace(rectangle.wall, rectangle);
  return rectangles;
}

std::map<GlobalId, Rectangle> measure_rectangles(const Mesh& mesh, const BoundaryLayout& layout,
                                                 const DrawnWalls& walls) {
  std::map<GlobalId, Rectangle> whole = start_rectangles(mesh, layout, walls);
  std::map<GlobalId, Rectangle> parts = whole;
  const Blocks blocks(layout.faces.size(), 1024);
  std::vector<std::map<GlobalId, Rectangle>> of_blocks(blocks.count());
  for_each_on_host("boundary::flat_walls", blocks, [&](Index f) {
    const auto empty = whole.find(walls.face_walls[f]);
    if (empty == whole.end()) return;
    const Face face = layout.faces[f].face;
    Rectangle& part =
        of_blocks[f / blocks.size].try_emplace(empty->first, empty->second).first->second;
    part.add(mesh.dimension, face_points(mesh, face), depth_behind(mesh, face));
  });
  for (const auto& of_block : of_blocks) {
    for (const auto& [wall, part] : of_block) parts.at(wall).merge(part);
  }
  std::vector<Rectangle> mine;
  for (const auto& [wall, part] : parts) {
    if (part.wall_area > 0) mine.push_back(part);
  }
  for (const Rectangle& part : mesh.comm.all_gather(mine)) whole.at(part.wall).merge(part);
  return whole;
}

}  // namespace

std::vector<WallFacet> gather_flat_walls(const Mesh& mesh, const BoundaryLayout& layout,
                                         const DrawnWalls& walls) {
  std::vector<WallFacet> facets;
  const auto cover = [&](const FacePoints& face, double depth) {
    std::ranges::copy(facets_of(mesh.dimension, face, {}, 0.5 * depth), std::back_inserter(facets));
  };
  std::map<GlobalId, Rectangle> unfilled = measure_rectangles(mesh, layout, walls);
  std::vector<Rectangle> filled;
  for (const auto& [wall, rectangle] : unfilled) {
    if (rectangle.is_filled(mesh.dimension)) filled.push_back(rectangle);
  }
  for (const Rectangle& rectangle : filled) unfilled.erase(rectangle.wall);

  for (std::size_t f = 0; f < layout.faces.size(); ++f) {
    const Face face = layout.faces[f].face;
    if (unfilled.contains(walls.face_walls[f]))
      cover(face_points(mesh, face), depth_behind(mesh, face));
  }
  facets = mesh.comm.all_gather(facets);
  for (const Rectangle& rectangle : filled) cover(rectangle.corners(), rectangle.depth);
  return facets;
}

}  // namespace rankine
