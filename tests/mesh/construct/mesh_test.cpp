#include <map>

#include "accel/reducers.hpp"
#include "hydro/state/host_geometry.hpp"
#include "mesh/construct/hilbert.hpp"
#include "mesh/construct/refine.hpp"
#include "mesh/named_groups.hpp"
#include "support.hpp"

namespace rankine {
namespace {

TEST(MeshCurve, EachStepGoesToANeighbour) {
  for (const int dimension : {2, 3}) {
    const HilbertCurve curve(dimension);
    std::map<std::uint64_t, Point> visits;
    for (std::uint32_t i = 0; i < 1U << 3 * dimension; ++i) {
      const std::array<std::uint32_t, 3> point{i % 8, i / 8 % 8, i / 64};
      visits[curve.distance(point)] =
          vector_cast<double>(Vector3<std::uint32_t>{point[0], point[1], point[2]});
    }
    ASSERT_EQ(visits.rbegin()->first + 1, 1U << 3 * dimension);
    for (std::uint64_t d = 1; d < visits.size(); ++d)
      EXPECT_EQ(norm(visits.at(d) - visits.at(d - 1)), 1);
  }
}

TEST(MeshBuild, CountsTheItemsOfABox) {
  const Mesh mesh(world(), box_slab(world(), odd_box), 16);
  EXPECT_EQ(mesh.global_cells, 385);
  EXPECT_EQ(mesh.global_nodes, 12 * 8 * 6);
  EXPECT_EQ(world().sum(mesh.faces().size()), 2 * (77 + 55 + 35));
  const std::vector<Face> top = named_items<Face>(mesh, "ymax");
  EXPECT_EQ(world().sum(std::ssize(top)), 55);
  for (const Face face : top) EXPECT_DOUBLE_EQ(mesh.centre(face).y, 0.7);
  EXPECT_LE(mesh.cells().size(), 385 / world().size() + 16);
}

TEST(MeshBuild, AShuffledSourceOnAnyRanksGivesTheSameMesh) {
  const Mesh whole(Communicator::self(), box_slab(Communicator::self(), odd_box), 16);
  const Mesh part(world(), shuffled(world(), box_slab(world(), odd_box)), 16);
  for (Index c = 0; c < part.cells().size(); ++c) {
    EXPECT_EQ(part.cell_ids[c], whole.cell_ids[part.first_cell + c]);
    for (int k = 0; k < max_corners; ++k) {
      const Index node = part.corners[c][k].index;
      EXPECT_EQ(part.node_number(Node{node}), whole.corners[part.first_cell + c][k].index);
      EXPECT_EQ(part.positions[node], whole.positions[part.node_number(Node{node})]);
    }
  }
  for (const Index first : part.patches.first_cell) {
    EXPECT_THAT(whole.patches.first_cell, testing::Contains(part.first_cell + first));
  }
}

TEST(MeshBuild, RanksMayOutnumberPatches) {
  const Mesh mesh(world(), box_slab(world(), {2, {2, 1, 1}, {0, 0, 0}, {1, 1, 0}}));
  EXPECT_EQ(mesh.cells().size(), world().is_root() ? 2 : 0);
  EXPECT_EQ(mesh.global_nodes, 6);
}

TEST(MeshPatches, AreBricksInAStructuredMesh) {
  const Mesh mesh(world(), box_slab(world(), {3, {24, 24, 24}, {0, 0, 0}, {1, 2, 3}}));
  EXPECT_EQ(mesh.patches.most_slots, 5 * 5 * 9);
}

TEST(MeshPatches, AreCutShortBeforeTheyTakeTooManyNodes) {
  std::vector<Corners> apart(128);
  for (Index i = 0; i < 128 * 8; ++i) apart[i / 8][i % 8] = {i};
  EXPECT_THAT(cut_patches(3, apart, 128).first_cell, testing::ElementsAre(0, 40, 80, 120, 128));
}

struct Shape {
  int dimension;
  std::vector<Point> vertices;
  double volume;
  int outer_faces_after;
};

Slab one_cell(const Shape& shape) {
  Slab slab{shape.dimension, {}, {}, {}};
  slab.labels.faces.push_back({"skin"});
  if (!world().is_root()) return slab;
  ShortList<Node> nodes;
  for (const Point& vertex : shape.vertices) {
    slab.nodes.push_back({nodes.size(), vertex, 0});
    nodes.push_back({nodes.size()});
  }
  slab.cells.push_back({0, corners_of(shape.dimension, nodes), 0, {1, 1, 1, 1, 1, 1}, {}});
  return slab;
}

TEST(MeshRefine, EveryShapeKeepsItsVolumeAndGroupsAndConforms) {
  const std::vector<Shape> shapes{
      {2, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, 0.5, 12},
      {2, {{0, 0, 0}, {2, 0, 0}, {1, 1, 0}, {0, 1, 0}}, 1.5, 16},
      {3, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 3}}, 0.5, 48},
      {3, {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0.2, 0.9, 3}}, 1, 64},
      {3, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 2}, {1, 0, 2}, {0, 1, 2}}, 1, 72},
      {3,
       {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {1, 1, 2}, {0, 1, 1}},
       1.25,
       96}};
  for (const Shape& shape : shapes) {
    const Slab once = shuffled(world(), refine(world(), one_cell(shape)));
    const Mesh mesh(world(), refine(world(), once), 4);
    Sum<double> volume;
    for (const Corners& corners : mesh.corners) {
      const double part = cell_volume(shape.dimension, corner_points(corners, mesh.positions));
      EXPECT_GT(part, 0);
      volume.add(part);
    }
    EXPECT_NEAR(world().all_reduce(volume).value(), shape.volume, 1e-14);
    EXPECT_EQ(world().sum(mesh.faces().size()), shape.outer_faces_after);
    EXPECT_EQ(std::ssize(named_items<Face>(mesh, "skin")), mesh.faces().size());
  }
}

}  // namespace
}  // namespace rankine
