#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/dump/dump.hpp"

namespace rankine {

struct DumpEntry {
  int number = 0;
  double time = 0;
  int fractions = 0;  ///< The number of materials whose volume fractions it holds.
  /// Whether it holds the groups of cells, and of nodes, as older dumps do not.
  bool has_groups = false, has_node_groups = false;
};

/// Returns a name such as "sedov_0003.hdf".
std::string dump_file_name(const std::string& name, int number);

/// Writes the two index files that list a run's dumps: NAME.hdf.series for ParaView, and NAME.xmf
/// for XDMF readers. Each is replaced atomically, so it stays readable if the run is killed.
class DumpIndexes {
 public:
  DumpIndexes(std::filesystem::path folder, std::string name)
      : folder_(std::move(folder)), name_(std::move(name)) {}

  /// Call this before an index is first written.
  void set_shape(const DumpShape& shape) { shape_ = shape; }

  /// Call this after each dump. An index is rewritten only when the dumps that it lacks add up to
  /// twice its own size. Otherwise, with many tiny dumps, the indexes would be most of the I/O.
  void note_dump(const std::vector<DumpEntry>& dumps);

  /// Brings both index files up to date.
  void write(const std::vector<DumpEntry>& dumps);

 private:
  struct Written {
    std::size_t bytes = 0;
    std::size_t dump_bytes_since = 0;
  };
  void write_series(const std::vector<DumpEntry>& dumps);
  void write_xdmf(const std::vector<DumpEntry>& dumps);

  std::filesystem::path folder_;
  std::string name_;
  DumpShape shape_;
  Written series_, xdmf_;
};

}  // namespace rankine
