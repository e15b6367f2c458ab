#include <fmt/format.h>

#include "accel/system/phases.hpp"
#include "comm/digest.hpp"
#include "comm/route.hpp"
#include "comm/together.hpp"
#include "io/checkpoint/format.hpp"
#include "io/hdf5/reader.hpp"

namespace rankine {
namespace {

struct Share {
  Share(const Communicator& comm, GlobalId total)
      : first(share_start(total, comm.rank(), comm.size())),
        count(share_start(total, comm.rank() + 1, comm.size()) - first) {}

  GlobalId first;
  GlobalId count;
};

nlohmann::json read_header(const hdf5::Reader& file, const std::filesystem::path& path) {
  if (const auto version = file.attribute<GlobalId>("format_version");
      version != checkpoint_version) {
    throw bad_input(
        fmt::format("{} has checkpoint format version {}; this rankine reads version {}",
                    path.string(), version, checkpoint_version));
  }
  const auto text = file.read<char>("header", 0, file.shape("header").rows);
  if (digest(Communicator::self(), std::span(text)) !=
      file.attribute<std::uint64_t>("header_checksum")) {
    throw hdf5::damage("its header fails its checksum");
  }
  nlohmann::json header = nlohmann::json::parse(text);
  if (header.at("real_bytes") != sizeof(Real)) {
    throw bad_input(path.string() + " needs a build of the other precision");
  }
  return header;
}

std::vector<CellRecord<GlobalId>> read_cells(const hdf5::Reader& file, const Share& share) {
  const auto corners =
      file.read<std::array<GlobalId, max_corners>>("mesh/corners", share.first, share.count);
  const auto ids = file.read<GlobalId>("mesh/cell_id", share.first, share.count);
  const auto labels = file.read<Label>("mesh/cell_label", share.first, share.count);
  const auto sides =
      file.read<std::array<Label, max_sides>>("mesh/side_labels", share.first, share.count);
  std::vector<CellRecord<GlobalId>> cells(share.count);
  for (std::size_t c = 0; c < cells.size(); ++c)
    cells[c] = {ids[c], corners[c], labels[c], sides[c], {}};
  return cells;
}

void read_periodic_sides(const hdf5::Reader& file, const Share& share, Slab& slab) {
  const auto outer = file.read<std::uint8_t>("mesh/outer_sides", share.first, share.count);
  for (std::size_t c = 0; c < outer.size(); ++c)
    slab.cells[c].periodic_sides = {static_cast<std::uint8_t>(~outer[c])};
}

/// Reads a block of the nodes and sends each node to its rendezvous rank. Higher ranks read higher
/// ids, so every rank receives its nodes sorted by id.
std::vector<SlabNode> read_directory(const Communicator& comm, const hdf5::Reader& file,
                                     const Share& share) {
  std::vector<SlabNode> nodes(share.count);
  std::vector<int> rendezvous_ranks(share.count);
  together(comm, [&] {
    const auto positions = file.read<Point>("mesh/position", share.first, share.count);
    const auto labels = file.read<Label>("mesh/node_label", share.first, share.count);
    for (GlobalId n = 0; n < share.count; ++n) {
      nodes[n] = {share.first + n, positions[n], labels[n]};
      rendezvous_ranks[n] = rendezvous_rank(comm, nodes[n].id);
    }
  });
  return Route(comm, rendezvous_ranks).forward(nodes);
}

Lists<MaterialPart> read_parts(const hdf5::Reader& file, const Mesh& mesh) {
  Lists<MaterialPart> parts;
  together(mesh.comm, [&] {
    for (const Index count :
         file.read<std::uint16_t>("mixed/part_count", mesh.first_cell, mesh.cells().size()))
      parts.starts.push_back(parts.starts.back() + count);
  });
  const GlobalId first = mesh.comm.sum_before(parts.starts.back());
  together(mesh.comm, [&] {
    const auto materials = file.read<MaterialId>("mixed/material", first, parts.starts.back());
    const auto values = file.read<Real3>("mixed/fraction_mass_energy", first, parts.starts.back());
    for (std::size_t p = 0; p < values.size(); ++p)
      parts.values.push_back({values[p].x, values[p].y, values[p].z, materials[p]});
  });
  return parts;
}

}  // namespace

CheckpointReader::CheckpointReader(const Communicator& comm, std::filesystem::path path)
    : path_(std::move(path)),
      file_(together(comm, [&] { return std::make_shared<hdf5::Reader>(path_); })) {
  const Phase phase("setup::read");
  const hdf5::Reader& file = *file_;
  const nlohmann::json header = together(comm, [&] { return read_header(file, path_); });
  for (const auto& entry : header.at("checksums").items()) {
    std::vector<std::byte> bytes;
    const std::size_t row_bytes = together(comm, [&] {
      const auto shape = file.shape(entry.key());
      const Share share(comm, shape.rows);
      bytes.resize(share.count * shape.row_bytes);
      file.read_rows(entry.key(), share.first, share.count, bytes.data());
      return shape.row_bytes;
    });
    if (digest(comm, bytes, row_bytes) != entry.value().get<std::uint64_t>()) {
      throw SharedError(hdf5::damage(entry.key() + " fails its checksum"));
    }
    datasets_.insert(entry.key());
  }
  header_ = header.get<CheckpointHeader>();
  // Older checkpoints have no stage, and say only whether the remap has started.
  if (header.at("progress").value("remapping", false)) header_.progress.stage = MeshStage::smoothed;
}

Tables CheckpointReader::read_tables() const {
  Tables tables;
  for (std::size_t t = 0; t < header_.tables.size(); ++t) {
    const std::string dataset = "tables/" + std::to_string(t);
    tables[header_.tables[t]] = std::make_shared<Table>(
        Table{file_->read<std::array<double, 2>>(dataset, 0, file_->shape(dataset).rows)});
  }
  return tables;
}

Mesh CheckpointReader::read_mesh(const Communicator& comm, int patch_cells) const {
  const Phase phase("setup::read");
  std::vector<SlabNode> directory = read_directory(comm, *file_, Share(comm, header_.nodes));
  Slab slab = attach_nodes(
      comm, together(comm, [&] { return read_cells(*file_, Share(comm, header_.cells)); }),
      directory);
  directory = std::vector<SlabNode>();
  slab.dimension = header_.dimension;
  slab.labels = header_.labels;
  slab.ordered = true;
  slab.translations = header_.translations;
  slab.marks_periodic_sides = datasets_.contains("mesh/outer_sides");
  if (slab.marks_periodic_sides)
    together(comm, [&] { read_periodic_sides(*file_, Share(comm, header_.cells), slab); });
  return {comm, std::move(slab), patch_cells};
}

HostState CheckpointReader::read_state(const Mesh& mesh, Geometry geometry) const {
  const Phase phase("setup::read");
  HostState state =
      default_state(mesh, {datasets_.contains(dataset_of("plastic_strain")), geometry});
  for_each_state_field(
      state.choice,
      [&](const auto& info, auto& values) {
        const std::string dataset = dataset_of(info.name);
        if (!datasets_.contains(dataset)) return;
        const GlobalId first = info.at_nodes ? mesh.first_node : mesh.first_cell;
        const std::size_t rows = owned_values(mesh, info, values).size();
        together(mesh.comm, [&] { file_->read(dataset, first, std::span(values).first(rows)); });
        if (info.at_nodes) copy_from_owners(mesh, values);
      },
      state);
  if (datasets_.contains("state/fall")) {
    state.fall.resize(mesh.corners.size());
    state.fall_velocity.resize(mesh.corners.size());
    together(mesh.comm, [&] {
      file_->read("state/fall", mesh.first_cell, std::span(state.fall));
      file_->read("state/fall_velocity", mesh.first_cell, std::span(state.fall_velocity));
    });
  }
  if (datasets_.contains("checked/nodes")) {
    state.checked.nodes.resize(mesh.owned_node_count);
    together(mesh.comm, [&] {
      file_->read("checked/nodes", mesh.first_node, std::span(state.checked.nodes));
    });
    copy_from_owners(mesh, state.checked.nodes);
  }
  const GlobalId first_face = mesh.comm.sum_before(mesh.faces().size());
  const auto read_by_face = [&](const std::string& dataset, auto& values) {
    if (!datasets_.contains(dataset)) return;
    values.resize(mesh.outer_faces.size());
    together(mesh.comm, [&] { file_->read(dataset, first_face, std::span(values)); });
  };
  read_by_face("checked/faces", state.checked.faces);
  read_by_face("open/crossings", state.crossings);
  if (datasets_.contains("mixed/part_count")) state.mixed = read_parts(*file_, mesh);
  return state;
}

}  // namespace rankine
