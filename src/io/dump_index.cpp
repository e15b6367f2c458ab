#include "io/dump_index.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/files.hpp"

namespace rankine {
namespace {

std::string xml_text(const std::string& text) {
  std::string escaped;
  for (const char c : text) {
    const bool markup = std::string_view("<>&\"'").find(c) != std::string_view::npos;
    escaped += markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

std::string xdmf_grid(const std::string& file, double time, const DumpShape& shape) {
  const auto data = [&](const std::string& dataset, const std::string& extents, const char* type,
                        std::size_t bytes) {
    return fmt::format(
        R"(<DataItem Format="HDF" Dimensions="{}" NumberType="{}" Precision="{}">{}:/{}</DataItem>)",
        extents, type, bytes, xml_text(file), dataset);
  };
  const auto attribute = [](const char* name, const char* kind, const char* centre,
                            const std::string& item) {
    return fmt::format(
        "   <Attribute Name=\"{}\" AttributeType=\"{}\" Center=\"{}\">{}</Attribute>\n", name, kind,
        centre, item);
  };
  const std::string cells = std::to_string(shape.cells);
  const std::string vectors = fmt::format("{} 3", shape.nodes);

  std::string grid = fmt::format("  <Grid GridType=\"Uniform\">\n   <Time Value=\"{}\"/>\n", time);
  grid += fmt::format(
      "   <Topology TopologyType=\"{}\" NumberOfElements=\"{}\">{}</Topology>\n",
      shape.mixed()          ? "Mixed"
      : shape.dimension == 2 ? "Quadrilateral"
                             : "Hexahedron",
      cells,
      shape.mixed() ? data("XDMF/Topology", std::to_string(shape.vertices + shape.cells), "Int", 8)
                    : data("VTKHDF/Connectivity", std::to_string(shape.vertices), "Int", 8));
  grid += fmt::format("   <Geometry GeometryType=\"XYZ\">{}</Geometry>\n",
                      data("VTKHDF/Points", vectors, "Float", sizeof(Real)));
  grid += attribute("velocity", "Vector", "Node",
                    data("VTKHDF/PointData/velocity", vectors, "Float", sizeof(Real)));
  for (const char* name : {"density", "pressure", "specific_energy", "volume"}) {
    grid += attribute(name, "Scalar", "Cell",
                      data(std::string("VTKHDF/CellData/") + name, cells, "Float", sizeof(Real)));
  }
  grid +=
      attribute("material", "Scalar", "Cell", data("VTKHDF/CellData/material", cells, "UChar", 1));
  grid += attribute("cell_id", "Scalar", "Cell", data("VTKHDF/CellData/cell_id", cells, "Int", 8));
  return grid + "  </Grid>\n";
}

}  // namespace

std::string dump_file_name(const std::string& name, int number) {
  return fmt::format("{}_{:04}.hdf", name, number);
}

void write_dump_indexes(const std::filesystem::path& folder, const std::string& name,
                        const DumpShape& shape, const std::vector<DumpEntry>& dumps) {
  nlohmann::json series{{"file-series-version", "1.0"}, {"files", nlohmann::json::array()}};
  std::string xdmf =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Xdmf Version=\"2.0\"><Domain>\n"
      " <Grid GridType=\"Collection\" CollectionType=\"Temporal\">\n";
  for (const auto& [number, time] : dumps) {
    series["files"].push_back({{"name", dump_file_name(name, number)}, {"time", time}});
    xdmf += xdmf_grid(dump_file_name(name, number), time, shape);
  }
  replace_file(folder / (name + ".hdf.series"), series.dump(1) + '\n');
  replace_file(folder / (name + ".xmf"), xdmf + " </Grid>\n</Domain></Xdmf>\n");
}

}  // namespace rankine
