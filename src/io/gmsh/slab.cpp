#include "io/gmsh/slab.hpp"

#include <fmt/format.h>

#include "accel/reducers.hpp"
#include "comm/numbering.hpp"
#include "comm/together.hpp"
#include "hydro/state/host_geometry.hpp"
#include "io/gmsh/distribute.hpp"
#include "io/gmsh/folds.hpp"
#include "io/gmsh/groups.hpp"
#include "io/gmsh/periodic_sides.hpp"

namespace rankine {
namespace {

Error only_boundary(const std::string& name) {
  return bad_input(name +
                   ": the file has only boundary elements. Gmsh saves only what is in a "
                   "physical group, so put the volume (in 2D, the surface) in one");
}

void index_nodes(GmshContents& contents, const LabelledElements& points) {
  std::ranges::sort(contents.nodes, {}, &SlabNode::id);
  const auto twice = std::ranges::adjacent_find(contents.nodes, {}, &SlabNode::id);
  if (twice != contents.nodes.end()) {
    throw bad_input(fmt::format("{}: node {} is defined twice", contents.name, twice->id));
  }
  for_each_on_host("gmsh::points", Blocks(contents.nodes.size()), [&](Index n) {
    contents.nodes[n].label = points.find({-1, -1, -1, contents.nodes[n].id});
  });
}

void check_vertices(const GmshContents& contents, const std::vector<GmshElement>& elements,
                    const Slab& slab) {
  for_each_on_host("gmsh::vertices", Blocks(elements.size()), [&](Index c) {
    const ShortList<Node> nodes = vertices_of(slab.dimension, slab.cells[c].corners);
    if (nodes.size() != elements[c].vertices.size())
      throw contents.fault(elements[c],
                           "repeats nodes in a way that leaves no shape that can be read: it is "
                           "flat, or has seven vertices or a twisted face");
    for (int i = 0; i < nodes.size(); ++i) {
      if (slab.nodes[nodes[i].index].id >= 0) continue;
      throw contents.fault(elements[c],
                           fmt::format("uses node {}, which is missing", elements[c].vertices[i]));
    }
  });
}

void flatten(const Communicator& comm, const GmshContents& contents, Slab& slab,
             std::vector<std::string>& notes) {
  Point extent{};
  double height = 0;
  for (int axis = 0; axis < 3; ++axis) {
    Min<double> low;
    Max<double> high;
    for (const SlabNode& node : slab.nodes)
      low.add(node.position[axis]), high.add(node.position[axis]);
    height = comm.all_reduce(low).value();
    extent[axis] = comm.all_reduce(high).value() - height;
  }
  if (extent.z > 1e-9 * norm(extent)) {
    throw SharedError(bad_input(
        contents.name +
        ": this is a curved surface in 3D, or a plane not parallel to z = 0. If it "
        "bounds a solid, the file has only boundary elements: put the volume in a physical group"));
  }
  if (contents.declares_volume) throw SharedError(only_boundary(contents.name));
  if (height != 0)
    notes.push_back(fmt::format("moved the planar mesh from z = {:g} to z = 0", height));
  for (SlabNode& node : slab.nodes) node.position.z = 0;
}

/// Returns the cell with its orientation reversed. Coinciding corners keep the same pattern.
Corners mirrored(int dimension, const Corners& corners) {
  const ShortList<Node> v = vertices_of(dimension, corners);
  const bool square_base = dimension == 2 ? v.size() == 4 : v.size() == 5 || v.size() == 8;
  const int base = square_base ? 4 : 3;
  ShortList<Node> turned;
  for (int i = 0; i < v.size(); ++i)
    turned.push_back(v[i / base * base + (base - i % base) % base]);
  return corners_of(dimension, turned);
}

/// Reorients the cells that have negative volumes, and returns how many there were.
GlobalId orient(const GmshContents& contents, const std::vector<GmshElement>& elements,
                Slab& slab) {
  const auto orient_cell = [&](Index c, Sum<GlobalId>& turned) {
    Corners& corners = slab.cells[c].corners;
    CornerPoints points{};
    double size = 0;
    for (int k = 0; k < max_corners; ++k) {
      points[k] = slab.nodes[corners[k].index].position - slab.nodes[corners[0].index].position;
      size = std::max(size, norm(points[k]));
    }
    const double volume = cell_volume(slab.dimension, points);
    if (!(std::abs(volume) > 1e-13 * std::pow(size, slab.dimension)))
      throw contents.fault(elements[c], "is flat");
    if (volume > 0) return;
    corners = mirrored(slab.dimension, corners);
    turned.add(1);
  };
  return reduce_on_host<Sum<GlobalId>>("gmsh::orient", Blocks(elements.size()), orient_cell)
      .value();
}

void label_sides(const Communicator& comm, const LabelledElements& faces, Slab& slab) {
  for (int side = 0; side < side_count(slab.dimension); ++side) {
    HostArray<VertexKey> keys(slab.cells.size());
    std::vector<int> rendezvous_ranks(keys.size());
    for_each_on_host("gmsh::sides", Blocks(keys.size()), [&](Index c) {
      keys[c] = key_of(vertices_of(slab.dimension, slab.cells[c].corners, side),
                       [&](Node node) { return slab.nodes[node.index].id; });
      rendezvous_ranks[c] = rendezvous_rank(comm, keys[c].back());
    });
    const Route route(comm, rendezvous_ranks);
    keys = route.forward(keys);
    std::vector<Label> labels(keys.size());
    for_each_on_host("gmsh::sides", Blocks(keys.size()),
                     [&](Index i) { labels[i] = faces.find(keys[i]); });
    labels = route.backward(labels);
    for_each_on_host("gmsh::sides", Blocks(labels.size()),
                     [&](Index c) { slab.cells[c].side_labels[side] = labels[c]; });
  }
}

void check_tags(const Communicator& comm, const std::string& name,
                const std::vector<GmshElement>& cells) {
  std::vector<GlobalId> tags(cells.size());
  std::ranges::transform(cells, tags.begin(), &GmshElement::tag);
  if (number_keys(comm, tags).count != comm.sum(std::ssize(tags))) {
    throw SharedError(bad_input(name + ": two different cells have the same element tag"));
  }
}

}  // namespace

Slab gmsh_slab(const Communicator& comm, std::istream& stream, const std::string& name,
               std::vector<std::string>& notes, bool periodic) {
  GmshContents contents = read_distributed(comm, stream, name);
  const int dimension = contents.dimension;
  if (dimension < 2) throw SharedError(only_boundary(name));
  if (contents.higher_order)
    notes.emplace_back("kept the corners of higher-order elements and ignored their other nodes");

  const LabelledElements cells(comm, contents, dimension);
  const LabelledElements faces(comm, contents, dimension - 1);
  const LabelledElements points(comm, contents, 0);
  check_tags(comm, name, cells.elements);
  together(comm, [&] { index_nodes(contents, points); });

  std::vector<CellRecord<GlobalId>> records(cells.elements.size());
  for_each_on_host("gmsh::cells", Blocks(records.size()), [&](Index c) {
    const GmshElement& element = cells.elements[c];
    records[c] = {element.tag, corners_of(dimension, element.vertices), cells.labels[c], {}, {}};
  });
  Slab slab = attach_nodes(comm, records, contents.nodes);
  slab.dimension = dimension;
  slab.labels = {cells.table, faces.table, points.table};
  const bool has_groups =
      !std::ranges::all_of(contents.group_sets, [](const auto& set) { return set.empty(); });
  if (contents.version == 2 && !has_groups) {
    slab.labels.why_empty =
        ". The file puts no element in a group. In MSH 2.2, Gmsh's SaveAll (-save_all) drops them "
        "all; save without it, or as MSH 4.1";
  }
  together(comm, [&] { check_vertices(contents, cells.elements, slab); });
  if (dimension == 2) flatten(comm, contents, slab, notes);

  const GlobalId turned =
      comm.sum(together(comm, [&] { return orient(contents, cells.elements, slab); }));
  if (0 < turned && turned < comm.sum(std::ssize(slab.cells))) refuse_folds(comm, name, slab);
  if (turned > 0)
    notes.push_back(fmt::format("turned {} cells that were clockwise or inside out", turned));
  label_sides(comm, faces, slab);

  if (periodic) mark_periodic_sides(comm, contents, slab);
  if (periodic && contents.version == 2 && has_groups)
    notes.emplace_back(
        "is MSH 2.2, where a side that is in no physical group loses its periodic link");
  if (!periodic && !contents.links.empty())
    notes.emplace_back("is not periodic: the file's links need mesh.periodic: true");
  return slab;
}

}  // namespace rankine
