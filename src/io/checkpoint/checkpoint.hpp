// docs/running.md describes the format. Every later version must go on reading version 1.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "io/deck/deck.hpp"
#include "io/dump/dump_index.hpp"
#include "io/hdf5/reader.hpp"

namespace rankine {

inline constexpr GlobalId checkpoint_version = 1;

/// The state of the output that a checkpoint saves, so that a restart can continue the same files.
struct OutputRecord {
  double initial_energy = 0;
  double largest_energy = 0;
  std::vector<DumpEntry> dumps;
  GlobalId history_rows = 0;           ///< Zero if the checkpoint's header lacks this key.
  GlobalId gauge_rows = 0;             ///< The same.
  bool has_closing_gauge_row = false;  ///< Whether the last row is there only as the run's last.

  int next_dump() const { return dumps.empty() ? 0 : dumps.back().number + 1; }
};

/// Everything in a checkpoint except its arrays. The member names are keys of the file format.
struct CheckpointHeader {
  std::string deck;
  Progress progress;
  OutputRecord ledger;

  int dimension = 3;
  GlobalId cells = 0;
  GlobalId nodes = 0;
  GlobalId outer_faces = 0;
  Labels labels;
  std::vector<Point> translations;  ///< Those of a periodic mesh.
  std::vector<std::string> tables;  ///< Their names. Table i is the dataset tables/i.
};

/// Collective, as are the constructor and the read methods of CheckpointReader.
void write_checkpoint(const std::filesystem::path& path, const Deck& deck, const Progress& progress,
                      const OutputRecord& output_record, const Mesh& mesh, const HostState& state);

/// A checkpoint that has passed its checksums. Each rank opens the file once.
class CheckpointReader {
 public:
  /// Opens the file and verifies its checksums. If the file is damaged, `hdf5::is_damage` is true
  /// of the error thrown. An intact file that this build cannot use is reported as bad input.
  CheckpointReader(const Communicator& comm, std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  const CheckpointHeader& header() const { return header_; }

  Tables read_tables() const;

  /// Returns the mesh at time zero, with its cells in the same order as when it was written.
  Mesh read_mesh(const Communicator& comm, int patch_cells) const;

  /// A field that was added to the code after the checkpoint was written takes its default value.
  HostState read_state(const Mesh& mesh, Geometry geometry) const;

 private:
  std::filesystem::path path_;
  std::shared_ptr<hdf5::Reader> file_;
  CheckpointHeader header_;
  std::set<std::string> datasets_;
};

}  // namespace rankine
