#include "mesh/construct/split_pattern.hpp"

#include <algorithm>

namespace rankine::split {
namespace {

template <class Parts>
Part union_of(const Parts& parts) {
  Part all = 0;
  for (const Part part : parts) all |= part;
  return all;
}

/// A face of the parent at one of its vertices: the next and the previous vertex around the face,
/// and the set of all of the face's vertices.
struct FaceAtVertex {
  Part next, previous, whole;
};

std::vector<FaceAtVertex> faces_at_vertex(Part vertex, const std::vector<ShortList<Part>>& faces) {
  std::vector<FaceAtVertex> adjacent;
  for (const auto& face : faces) {
    const int size = face.size();
    const auto at = static_cast<int>(std::ranges::find(face, vertex) - face.begin());
    if (at < size && size >= 3) {
      adjacent.push_back({face[(at + 1) % size], face[(at + size - 1) % size], union_of(face)});
    }
  }
  return adjacent;
}

std::vector<std::array<Part, max_corners>> split_solid(const ShortList<Part>& vertices,
                                                       const std::vector<ShortList<Part>>& faces) {
  std::vector<std::array<Part, max_corners>> children;
  const Part centre = union_of(vertices);
  for (const Part v : vertices) {
    const std::vector<FaceAtVertex> adjacent = faces_at_vertex(v, faces);
    const auto after = [&](const FaceAtVertex& adjacent_face) {
      return *std::ranges::find(adjacent, adjacent_face.previous, &FaceAtVertex::next);
    };
    if (adjacent.size() == 3) {
      const FaceAtVertex base = adjacent[0];
      const FaceAtVertex left = after(base);
      const FaceAtVertex right = after(left);
      children.push_back({v, v | base.previous, base.whole, v | base.next, v | left.previous,
                          left.whole, centre, right.whole});
      continue;
    }
    const Part t = tip_centre;
    for (const FaceAtVertex& adjacent_face : adjacent) {
      children.push_back(
          {v, v | adjacent_face.previous, adjacent_face.whole, v | adjacent_face.next, t, t, t, t});
      children.push_back({centre, adjacent_face.whole, v | adjacent_face.previous,
                          after(adjacent_face).whole, t, t, t, t});
    }
  }
  return children;
}

std::vector<std::array<Part, max_corners>> split_polygon(const ShortList<Part>& vertices) {
  std::vector<std::array<Part, max_corners>> children;
  const int size = vertices.size();
  for (int i = 0; i < size; ++i) {
    const Part v = vertices[i];
    const Part next = v | vertices[(i + 1) % size];
    const Part previous = v | vertices[(i + size - 1) % size];
    children.push_back(
        {v, next, union_of(vertices), previous, v, next, union_of(vertices), previous});
  }
  return children;
}

}  // namespace

Pattern make_pattern(int dimension, int vertex_count) {
  ShortList<Part> vertices;
  for (int i = 0; i < vertex_count; ++i) vertices.push_back(1U << i);
  std::vector<ShortList<Part>> faces(side_count(dimension));
  for (int side = 0; side < side_count(dimension); ++side) {
    faces[side] = vertices_of(dimension, corners_of(dimension, vertices), side);
  }

  Pattern pattern;
  for (const auto& child :
       dimension == 2 ? split_polygon(vertices) : split_solid(vertices, faces)) {
    auto& part_indices = pattern.children.emplace_back();
    for (int k = 0; k < max_corners; ++k) {
      auto part = std::ranges::find(pattern.parts, child[k]);
      if (part == pattern.parts.end()) part = pattern.parts.insert(part, child[k]);
      part_indices[k] = static_cast<int>(part - pattern.parts.begin());
    }
    auto& sides = pattern.sides.emplace_back();
    sides.fill(-1);
    for (int side = 0; side < side_count(dimension); ++side) {
      const Part covered = union_of(vertices_of(dimension, child, side));
      for (int parent = 0; parent < side_count(dimension); ++parent) {
        if (union_of(faces[parent]) == covered) sides[side] = parent;
      }
    }
  }
  return pattern;
}

}  // namespace rankine::split
