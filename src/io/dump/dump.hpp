#pragma once

#include <filesystem>
#include <functional>

#include "hydro/state/snapshot.hpp"

namespace rankine {

/// The extents of a dump's datasets, which its XDMF index has to repeat.
struct DumpShape {
  DumpShape() = default;
  /// Collective.
  DumpShape(const Mesh& mesh, const Problem& problem);

  int dimension = 3;
  FieldChoice fields;
  /// The name of the dataset for each group of cells, or of the deck's nodes, and the name of the
  /// group.
  std::map<std::string, std::string> groups, node_groups;
  GlobalId cells = 0;
  GlobalId nodes = 0;
  GlobalId vertices = 0;  ///< The number of vertices of each cell, summed over all cells.

  bool mixed() const { return vertices != cells * corner_count(dimension); }
};

inline std::string fraction_name(int material) { return "fraction_" + std::to_string(material); }

template <class Item, class T>
std::string dump_dataset(const FieldInfo<Item, T>& info) {
  return std::string(info.at_nodes ? "VTKHDF/PointData/" : "VTKHDF/CellData/") + info.dumped_as;
}

/// Writes a VTKHDF file with one partition, in the mesh's global numbering. The snapshot is taken
/// after the connectivity has been written, so that the two are never in memory together.
/// It has the volume fractions of the first `fractions` materials. Collective.
void write_dump(const std::filesystem::path& path, const Mesh& mesh, const Problem& problem,
                const DumpShape& shape, const std::function<Snapshot()>& take_snapshot,
                int fractions, GlobalId cycle, double time);

/// Returns true if the file exists and is not truncated.
bool is_whole_dump(const std::filesystem::path& path);

}  // namespace rankine
