#include "io/dump/dump_index.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/file_record.hpp"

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

std::string xdmf_grid(const std::string& file, const DumpEntry& dump, const DumpShape& shape) {
  const auto data = [&](const std::string& dataset, const std::string& extents, const char* type,
                        std::size_t bytes) {
    return fmt::format(
        R"(<DataItem Format="HDF" Dimensions="{}" NumberType="{}" Precision="{}">{}:/{}</DataItem>)",
        extents, type, bytes, xml_text(file), xml_text(dataset));
  };
  const auto attribute = [](const char* name, const char* kind, const char* centre,
                            const std::string& item) {
    return fmt::format(
        "   <Attribute Name=\"{}\" AttributeType=\"{}\" Center=\"{}\">{}</Attribute>\n", name, kind,
        centre, item);
  };
  const std::string cells = std::to_string(shape.cells);
  const std::string vectors = fmt::format("{} 3", shape.nodes);

  std::string grid =
      fmt::format("  <Grid GridType=\"Uniform\">\n   <Time Value=\"{}\"/>\n", dump.time);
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
  for_each_dumped_field(shape.fields, [&]<class Item, class T>(const FieldInfo<Item, T>& info) {
    constexpr std::size_t columns = std::is_same_v<T, Real3x3> ? 9
                                    : std::is_same_v<T, Real3> ? 3
                                                               : 1;
    const std::string extents = std::to_string(info.at_nodes ? shape.nodes : shape.cells) +
                                (columns > 1 ? fmt::format(" {}", columns) : "");
    grid += attribute(info.dumped_as,
                      columns == 1   ? "Scalar"
                      : columns == 3 ? "Vector"
                                     : "Tensor",
                      info.at_nodes ? "Node" : "Cell",
                      data(dump_dataset(info), extents, std::is_integral_v<T> ? "UChar" : "Float",
                           sizeof(T) / columns));
  });
  for (int material = 0; material < dump.fractions; ++material) {
    const std::string name = fraction_name(material);
    grid += attribute(name.c_str(), "Scalar", "Cell",
                      data("VTKHDF/CellData/" + name, cells, "Float", sizeof(Real)));
  }
  for (const auto& [name, group] : shape.groups) {
    if (dump.has_groups)
      grid += attribute(xml_text(name).c_str(), "Scalar", "Cell",
                        data("VTKHDF/CellData/" + name, cells, "UChar", 1));
  }
  for (const auto& [name, group] : shape.node_groups) {
    if (dump.has_node_groups)
      grid += attribute(xml_text(name).c_str(), "Scalar", "Node",
                        data("VTKHDF/PointData/" + name, std::to_string(shape.nodes), "UChar", 1));
  }
  grid += attribute("cell_id", "Scalar", "Cell", data("VTKHDF/CellData/cell_id", cells, "Int", 8));
  return grid + "  </Grid>\n";
}

}  // namespace

std::string dump_file_name(const std::string& name, int number) {
  return fmt::format("{}_{:04}.hdf", name, number);
}

void DumpIndexes::note_dump(const std::vector<DumpEntry>& dumps) {
  const std::size_t bytes =
      std::filesystem::file_size(folder_ / dump_file_name(name_, dumps.back().number));
  series_.dump_bytes_since += bytes;
  xdmf_.dump_bytes_since += bytes;
  if (series_.dump_bytes_since >= 2 * series_.bytes) write_series(dumps);
  if (xdmf_.dump_bytes_since >= 2 * xdmf_.bytes) write_xdmf(dumps);
}

void DumpIndexes::write(const std::vector<DumpEntry>& dumps) {
  if (series_.bytes == 0 || series_.dump_bytes_since > 0) write_series(dumps);
  if (xdmf_.bytes == 0 || xdmf_.dump_bytes_since > 0) write_xdmf(dumps);
}

void DumpIndexes::write_series(const std::vector<DumpEntry>& dumps) {
  nlohmann::json series{{"file-series-version", "1.0"}, {"files", nlohmann::json::array()}};
  for (const DumpEntry& dump : dumps)
    series["files"].push_back({{"name", dump_file_name(name_, dump.number)}, {"time", dump.time}});
  const std::string text = series.dump(1) + '\n';
  write_output(folder_ / (name_ + ".hdf.series"), text);
  series_ = {text.size(), 0};
}

void DumpIndexes::write_xdmf(const std::vector<DumpEntry>& dumps) {
  std::string text =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Xdmf Version=\"2.0\"><Domain>\n"
      " <Grid GridType=\"Collection\" CollectionType=\"Temporal\">\n";
  for (const DumpEntry& dump : dumps)
    text += xdmf_grid(dump_file_name(name_, dump.number), dump, shape_);
  text += " </Grid>\n</Domain></Xdmf>\n";
  write_output(folder_ / (name_ + ".xmf"), text);
  xdmf_ = {text.size(), 0};
}

}  // namespace rankine
