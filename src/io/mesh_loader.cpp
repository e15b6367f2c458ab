#include "io/mesh_loader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numeric>

#include "accel/system/host_loops.hpp"
#include "accel/system/phases.hpp"
#include "comm/together.hpp"
#include "hydro/setup/soundness.hpp"
#include "hydro/state/host/describe.hpp"
#include "io/files.hpp"
#include "io/gmsh/slab.hpp"
#include "mesh/construct/poles.hpp"
#include "mesh/construct/refine.hpp"
#include "mesh/named_groups.hpp"

namespace rankine {
namespace {

MeshSize size_of(const Box& box, int refinements) {
  MeshSize size{box.dimension, 1, 1, 0, true};
  const auto along = [&](int axis) {
    return std::ldexp(static_cast<double>(box.cells[axis]), refinements);
  };
  for (int axis = 0; axis < box.dimension; ++axis) {
    size.cells *= along(axis);
    size.nodes *= along(axis) + 1;
  }
  for (int axis = 0; axis < box.dimension; ++axis) size.outer_faces += 2 * size.cells / along(axis);
  return size;
}

const char* shape_name(int dimension, int vertices) {
  if (dimension == 2) return vertices == 3 ? "triangles" : "quadrilaterals";
  return vertices == 4   ? "tetrahedra"
         : vertices == 5 ? "pyramids"
         : vertices == 6 ? "wedges"
                         : "hexahedra";
}

template <class Counts>
std::string list_shapes(int dimension, const Counts& counts) {
  std::vector<std::string> parts;
  for (int vertices = 0; vertices <= max_corners; ++vertices) {
    if (counts[vertices] > 0)
      parts.push_back(fmt::format("{:.0f} {}", counts[vertices], shape_name(dimension, vertices)));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

using ShapeCounts = std::array<double, max_corners + 1>;

ShapeCounts after_split(int dimension, const ShapeCounts& before) {
  ShapeCounts after{};
  for (int vertices = 0; vertices <= max_corners; ++vertices) {
    const auto [cells, pyramids] = children_of(vertices);
    after[corner_count(dimension)] += before[vertices] * (cells - pyramids);
    after[5] += before[vertices] * pyramids;
  }
  return after;
}

std::string describe_periodicity(const Mesh& mesh) {
  std::vector<std::string> translations;
  translations.reserve(mesh.periodic.translations.size());
  for (const Point& translation : mesh.periodic.translations)
    translations.push_back(describe(translation));
  return fmt::format("is periodic by {}: {} pairs of faces are joined, and {} faces stay outer",
                     fmt::join(translations, " and "), mesh.periodic.face_pairs,
                     mesh.comm.sum(mesh.faces().size()));
}

}  // namespace

MeshLoader::MeshLoader(Communicator comm, const Deck& deck)
    : comm_(std::move(comm)), deck_(deck), splits_(deck.mesh.refinements) {
  if (deck.mesh.box) {
    size_ = size_of(*deck.mesh.box, splits_);
  } else {
    read_file();
  }
}

void MeshLoader::read_file() {
  const Phase phase("setup::read");
  std::ifstream file = together(comm_, [&] {
    try {
      return open_input(deck_.mesh.file);
    } catch (const Error& error) {
      throw bad_input(deck_.mesh.origin + ": " + error.what());
    }
  });
  slab_ = gmsh_slab(comm_, file, deck_.mesh.file.lexically_normal().string(), notes_,
                    deck_.mesh.periodic);
  const int dimension = slab_.dimension;
  together(comm_, [&] { deck_.check_dimension(dimension); });

  ShapeCounts counts{};
  std::ranges::copy(count_shapes(comm_, slab_), counts.begin());
  const auto total = [&] { return std::accumulate(counts.begin(), counts.end(), 0.0); };
  notes_.insert(notes_.begin(), "read " + list_shapes(dimension, counts));
  // Triangles and tetrahedra have too few degrees of freedom to deform at constant volume
  // (volumetric locking), so a mesh with any cell that is not a quadrilateral or a hexahedron is
  // split once. Refinement performs the same split, so a refined mesh needs no extra one.
  // The triangles at a pole cannot lock the quadrilaterals round them, and a split would spoil the
  // rings.
  if (splits_ == 0 && counts[corner_count(dimension)] < total() &&
      (dimension != 2 || !has_only_a_fan_of_triangles(comm_, slab_)))
    splits_ = 1;
  for (int split = 0; split < splits_; ++split) counts = after_split(dimension, counts);
  if (splits_ > 0) {
    notes_.push_back(fmt::format("split every cell{} into {}",
                                 splits_ > deck_.mesh.refinements ? ", since simplices lock," : "",
                                 list_shapes(dimension, counts)));
  }
  const double surface = 2 * dimension * std::pow(total(), 1 - 1.0 / dimension);
  size_ = {dimension, total(), total() + surface, surface, false};
}

Mesh MeshLoader::build() {
  const Phase phase("setup::cells");
  if (deck_.mesh.box) slab_ = box_slab(comm_, *deck_.mesh.box);
  bool curved = false;
  for (int split = 0; split < splits_; ++split) {
    // A box is flat until its map is applied. Splitting a flat surface leaves it flat.
    const bool may_be_curved = split == 0 ? !deck_.mesh.box : curved;
    Bulges bulges =
        may_be_curved ? find_bulges(comm_, slab_, deck_.problem.feature_angle) : Bulges{};
    curved = curved || !bulges.empty();
    slab_ = refine(comm_, slab_, std::move(bulges));
  }
  if (curved)
    notes_.emplace_back("moved the new nodes of its curved outer faces onto the smooth surface");
  return build_unrefined();
}

Mesh MeshLoader::build_unrefined() {
  together(comm_, [&] {
    if (!deck_.mesh.map) return;
    for_each_on_host("mesh::map", Blocks(slab_.nodes.size()), [&](Index n) {
      slab_.nodes[n].position = deck_.mesh.map(slab_.nodes[n].position);
    });
  });
  if (slab_.dimension == 2 && (deck_.mesh.map || !deck_.mesh.box)) {
    if (const GlobalId sides = merge_collapsed_sides(comm_, slab_); sides > 0)
      notes_.push_back(fmt::format("merged the ends of {} sides that have no length", sides));
  }
  slab_.translations = together(comm_, [&] { return translations(); });
  slab_.ordering = deck_.execution.ordering;
  Mesh mesh(comm_, std::move(slab_), deck_.execution.patch_cells);
  together(comm_, [&] { check_periodic_axes(mesh); });
  if (mesh.periodic.any()) notes_.push_back(describe_periodicity(mesh));
  return mesh;
}

std::vector<Point> MeshLoader::translations() const {
  const MeshRecipe& recipe = deck_.mesh;
  std::vector<Point> found = slab_.translations;
  for (const int axis : recipe.periodic_axes) {
    const Point low = recipe.box.value_or(Box{}).min;
    Point high = low;
    high[axis] = recipe.box.value_or(Box{}).max[axis];
    found.push_back(recipe.map ? recipe.map(high) - recipe.map(low) : high - low);
  }
  for (const Point& translation : found) {
    if (deck_.problem.axisymmetric && std::abs(translation.x) > 1e-9 * norm(translation))
      throw bad_input(recipe.periodic_origin +
                      ": an axisymmetric mesh can be periodic only along y");
  }
  return found;
}

void MeshLoader::check_periodic_axes(const Mesh& mesh) const {
  for (const int axis : deck_.mesh.periodic_axes) {
    for (const char* const end : {"min", "max"}) {
      if (named_items<Face>(mesh, std::string(1, "xyz"[axis]) + end).empty()) continue;
      throw bad_input(fmt::format(
          "{}: after mesh.map, the faces at {}max are not a translation of those at {}min",
          deck_.mesh.periodic_origin, "xyz"[axis], "xyz"[axis]));
    }
  }
}

void MeshLoader::check(const Mesh& mesh) {
  if (deck_.mesh.box && !deck_.mesh.map) return;
  std::ranges::copy(check_soundness(mesh, deck_.problem), std::back_inserter(notes_));
}

}  // namespace rankine
