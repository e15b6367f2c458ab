#include "io/dump/dump.hpp"

#include "accel/system/host_loops.hpp"
#include "hydro/setup/selection.hpp"
#include "io/deck/tree.hpp"
#include "io/hdf5/reader.hpp"
#include "io/hdf5/writer.hpp"
#include "mesh/named_groups.hpp"

namespace rankine {
namespace {

/// The VTK and XDMF cell type codes. Only quadrilaterals, the triangles round a pole, pyramids and
/// hexahedra remain once a mesh has been split.
struct ShapeCodes {
  std::uint8_t vtk;
  GlobalId xdmf;
};

ShapeCodes codes_of(int vertices) {
  switch (vertices) {
    case 3: return {5, 4};
    case 4: return {9, 5};
    case 5: return {14, 7};
    default: return {12, 9};
  }
}

/// Where the vertices of each of this rank's cells start, and where those of the last one end.
HostArray<Index> vertex_offsets(const Mesh& mesh) {
  const Index cells = mesh.cells().size();
  auto offsets = tabulate_on_host("dump::offsets", cells + 1, [&](Index c) {
    return c < cells ? mesh.vertices(Cell{c}).size() : 0;
  });
  counts_to_offsets("dump::offsets", offsets);
  return offsets;
}

/// The node numbers of all cells. XDMF's mixed topology also has each cell's shape before them.
HostArray<GlobalId> connectivity(const Mesh& mesh, const HostArray<Index>& offsets,
                                 bool with_shapes) {
  const std::size_t extra = with_shapes ? 1 : 0;
  HostArray<GlobalId> numbers(offsets.back() + extra * mesh.corners.size());
  for_each_on_host("dump::connectivity", Blocks(mesh.corners.size()), [&](Index c) {
    GlobalId* next = &numbers[offsets[c] + extra * c];
    const ShortList<Node> vertices = mesh.vertices(Cell{c});
    if (with_shapes) *next++ = codes_of(vertices.size()).xdmf;
    for (const Node node : vertices) *next++ = mesh.node_number(node);
  });
  return numbers;
}

void write_cells(hdf5::Writer& file, const Mesh& mesh, const DumpShape& shape) {
  const HostArray<Index> offsets = vertex_offsets(mesh);
  const GlobalId before = mesh.comm.sum_before(offsets.back());
  const Index skipped =
      mesh.comm.is_root() ? 0 : 1;  // The rank before has written this rank's first.
  file.write("VTKHDF/Offsets",
             tabulate_on_host("dump::offsets", offsets.size() - skipped,
                              [&](Index i) { return before + offsets[i + skipped]; }));
  file.write("VTKHDF/Types", tabulate_on_host("dump::types", mesh.corners.size(), [&](Index c) {
               return codes_of(offsets[c + 1] - offsets[c]).vtk;
             }));
  file.write("VTKHDF/Connectivity", connectivity(mesh, offsets, false));
  if (shape.mixed()) file.write("XDMF/Topology", connectivity(mesh, offsets, true));
}

std::set<std::string> filled_cell_groups(const Mesh& mesh) {
  std::set<std::string> names = group_names<Cell>(mesh);
  std::erase_if(names, [&](const std::string& name) {
    return !mesh.comm.any(!named_items<Cell>(mesh, name).empty());
  });
  return names;
}

/// HDF5 takes '/' for a separator, and XDMF ':'.
std::map<std::string, std::string> name_groups(const GroupRules& rules,
                                               std::set<std::string> names = {}) {
  for (const auto& [name, rule] : rules) names.insert(name);
  std::map<std::string, std::string> groups;
  for (const std::string& name : names) {
    std::string dataset = "group_" + as_unicode(name);
    std::ranges::replace_if(
        dataset, [](unsigned char c) { return c <= ' ' || c == '/' || c == ':' || c == '\\'; },
        '_');
    while (!groups.try_emplace(dataset, name).second) dataset += '_';
  }
  return groups;
}

}  // namespace

DumpShape::DumpShape(const Mesh& mesh, const Problem& problem)
    : dimension(mesh.dimension),
      fields(fields_of(problem, mesh.dimension)),
      groups(name_groups(problem.cell_groups, filled_cell_groups(mesh))),
      node_groups(name_groups(problem.node_groups)),
      cells(mesh.global_cells),
      nodes(mesh.global_nodes),
      vertices(mesh.comm.sum(vertex_offsets(mesh).back())) {}

void write_dump(const std::filesystem::path& path, const Mesh& mesh, const Problem& problem,
                const DumpShape& shape, const std::function<Snapshot()>& take_snapshot,
                int fractions, GlobalId cycle, double time) {
  const int corners = corner_count(mesh.dimension);
  FieldBytes bytes{(2 + corners + (shape.mixed() ? corners + 1 : 0)) * sizeof(GlobalId) + 1 +
                       fractions * sizeof(Real) + shape.groups.size(),
                   sizeof(Real3) + shape.node_groups.size()};
  for_each_dumped_field(shape.fields, [&](const auto& info) { bytes.add(info); });
  hdf5::Writer file(mesh.comm, path,
                    bytes.per_cell * mesh.corners.size() + bytes.per_node * mesh.owned_node_count,
                    hdf5::Format::oldest);

  const auto once = [&](GlobalId value) {
    return std::vector<GlobalId>(mesh.comm.is_root() ? 1 : 0, value);
  };
  file.write("VTKHDF/NumberOfPoints", once(shape.nodes));
  file.write("VTKHDF/NumberOfCells", once(shape.cells));
  file.write("VTKHDF/NumberOfConnectivityIds", once(shape.vertices));
  file.attribute("VTKHDF", "Version", std::vector<GlobalId>{1, 0});
  file.attribute("VTKHDF", "Type", "UnstructuredGrid");
  file.attribute("/", "cycle", std::vector{cycle});
  file.attribute("/", "time", std::vector{time});

  write_cells(file, mesh, shape);
  for (const auto& [dataset, group] : shape.groups) {
    std::vector<std::uint8_t> members(mesh.corners.size());
    for (const Cell cell : select_cells(mesh, problem, {group, ""})) members[cell.index] = 1;
    file.write("VTKHDF/CellData/" + dataset, members);
  }
  for (const auto& [dataset, group] : shape.node_groups) {
    std::vector<std::uint8_t> members(mesh.positions.size());
    for (const Node node : select_nodes(mesh, problem, {group, ""})) members[node.index] = 1;
    file.write("VTKHDF/PointData/" + dataset, mesh.owned(members));
  }
  const Snapshot snapshot = take_snapshot();
  file.write("VTKHDF/Points", mesh.owned(snapshot.position));
  for_each_dumped_field(
      shape.fields,
      [&](const auto& info, const auto& values) {
        file.write(dump_dataset(info), owned_values(mesh, info, values));
      },
      snapshot);
  for (int material = 0; material < fractions; ++material)
    file.write("VTKHDF/CellData/" + fraction_name(material), snapshot.fractions_of(material));
  file.write("VTKHDF/CellData/cell_id", mesh.cell_ids);
  file.publish();
}

bool is_whole_dump(const std::filesystem::path& path) {
  try {
    const hdf5::Reader file(path);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace rankine
