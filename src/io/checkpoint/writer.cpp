#include <limits>

#include "accel/system/host_loops.hpp"
#include "comm/digest.hpp"
#include "io/checkpoint/format.hpp"
#include "io/hdf5/writer.hpp"

namespace rankine {
namespace {

auto numbered_corners(const Mesh& mesh) {
  return tabulate_on_host("checkpoint::corners", mesh.corners.size(), [&](Index c) {
    std::array<GlobalId, max_corners> numbers{};
    for (int k = 0; k < max_corners; ++k) numbers[k] = mesh.node_number(mesh.corners[c][k]);
    return numbers;
  });
}

std::vector<std::array<Label, max_sides>> side_labels(const Mesh& mesh) {
  std::vector<std::array<Label, max_sides>> labels(mesh.corners.size());
  for (std::size_t f = 0; f < mesh.outer_faces.size(); ++f) {
    labels[mesh.outer_faces[f].cell.index][mesh.outer_faces[f].side] = mesh.face_labels[f];
  }
  return labels;
}

/// Of a periodic mesh's sides with no neighbour, those that are not listed here are joined.
std::vector<std::uint8_t> outer_sides(const Mesh& mesh) {
  std::vector<std::uint8_t> bits(mesh.corners.size());
  for (const auto [cell, side] : mesh.outer_faces) bits[cell.index] |= 1 << side;
  return bits;
}

std::string text_of(const nlohmann::json& header) {
  // A Gmsh group name may not be valid UTF-8. No deck can refer to such a name, so it is safe to
  // replace the invalid bytes.
  return header.dump(1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

void write_checkpoint(const std::filesystem::path& path, const Deck& deck, const Progress& progress,
                      const OutputRecord& output_record, const Mesh& mesh, const HostState& state) {
  const Communicator& comm = mesh.comm;
  std::vector<std::string> table_names;
  std::size_t table_bytes = 0;
  for (const auto& [name, table] : deck.tables) {
    table_names.push_back(name);
    table_bytes += std::span(table->points).size_bytes();
  }
  nlohmann::json header = CheckpointHeader{deck.text,
                                           progress,
                                           output_record,
                                           mesh.dimension,
                                           mesh.global_cells,
                                           mesh.global_nodes,
                                           comm.sum(mesh.faces().size()),
                                           mesh.labels,
                                           mesh.periodic.translations,
                                           table_names};
  header["progress"]["next_dt"] = std::min(progress.next_dt, std::numeric_limits<double>::max());
  header["real_bytes"] = sizeof(Real);

  FieldBytes bytes{9 * sizeof(GlobalId) + 7 * sizeof(Label) + 1, sizeof(Point) + sizeof(Label)};
  for_each_state_field(state.choice, [&](const auto& info) {
    if (info.checkpointed) bytes.add(info);
  });
  hdf5::Writer file(
      comm, path,
      bytes.per_cell * mesh.corners.size() + bytes.per_node * mesh.owned_node_count +
          2 * std::span(state.fall).size_bytes() + std::span(state.checked.nodes).size_bytes() +
          std::span(state.checked.faces).size_bytes() + std::span(state.crossings).size_bytes() +
          sizeof(Label) * state.mixed.size() + (sizeof(Real3) + 1) * state.mixed.values.size() +
          (comm.is_root() ? text_of(header).size() + table_bytes : 0),
      hdf5::Format::checksummed);
  const auto store = [&](const std::string& name, const auto& rows) {
    file.write(name, rows);
    header["checksums"][name] = digest(comm, std::span(rows));
  };
  for (std::size_t t = 0; t < table_names.size(); ++t) {
    const auto& points = deck.tables.at(table_names[t])->points;
    store("tables/" + std::to_string(t),
          std::span(points).first(comm.is_root() ? points.size() : 0));
  }
  store("mesh/corners", numbered_corners(mesh));
  store("mesh/cell_id", mesh.cell_ids);
  store("mesh/cell_label", mesh.cell_labels);
  store("mesh/side_labels", side_labels(mesh));
  if (mesh.periodic.any()) store("mesh/outer_sides", outer_sides(mesh));
  store("mesh/position", mesh.owned(mesh.positions));
  store("mesh/node_label", mesh.owned(mesh.node_labels));
  for_each_state_field(
      state.choice,
      [&](const auto& info, const auto& values) {
        if (info.checkpointed) store(dataset_of(info.name), owned_values(mesh, info, values));
      },
      state);
  if (comm.any(!state.fall.empty())) {
    store("state/fall", state.fall);
    store("state/fall_velocity", state.fall_velocity);
  }
  if (comm.any(!state.checked.nodes.empty()))
    store("checked/nodes", mesh.owned(state.checked.nodes));
  if (comm.any(!state.checked.faces.empty())) store("checked/faces", state.checked.faces);
  if (comm.any(!state.crossings.empty())) store("open/crossings", state.crossings);
  if (comm.any(!state.mixed.values.empty())) {
    const auto of_parts = [&](const auto& value) {
      return tabulate_on_host("checkpoint::parts", state.mixed.values.size(),
                              [&](Index p) { return value(state.mixed.values[p]); });
    };
    store("mixed/part_count",
          tabulate_on_host("checkpoint::parts", mesh.corners.size(), [&](Index c) {
            return static_cast<std::uint16_t>(state.parts_of(c).size());
          }));
    store("mixed/material", of_parts([](const MaterialPart& part) {
            return static_cast<MaterialId>(part.material);
          }));
    store("mixed/fraction_mass_energy", of_parts([](const MaterialPart& part) {
            return Real3{part.fraction, part.mass, part.energy};
          }));
  }

  const std::string text = comm.is_root() ? text_of(header) : "";
  file.write("header", std::span(text));
  file.attribute("/", "header_checksum", std::vector{digest(comm, std::span(text))});
  file.attribute("/", "format_version", std::vector{checkpoint_version});
  file.publish();
}

}  // namespace rankine
