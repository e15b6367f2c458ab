// docs/running.md describes the format. Every later version must go on reading version 1.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "hydro/solver.hpp"
#include "io/dump_index.hpp"

namespace rankine {

inline constexpr GlobalId checkpoint_version = 1;

/// What the output has to remember from one part of a run to the next.
struct Ledger {
  double initial_energy = 0;
  double largest_energy = 0;
  std::vector<DumpEntry> dumps;
};

/// All of a checkpoint but its arrays.
struct CheckpointHeader {
  std::string deck;
  Progress progress;
  Ledger ledger;

  int dimension = 3;
  GlobalId cells = 0;
  GlobalId nodes = 0;
  GlobalId outer_faces = 0;
  Labels labels;
};

/// Everything here is collective.
void write_checkpoint(const std::filesystem::path& path, const std::string& deck,
                      const Progress& progress, const Ledger& ledger, const Mesh& mesh,
                      const HostState& state);

/// Reads the whole file against its checksums. Damage is thrown as a system failure; a sound file
/// that this build cannot use, as bad input.
CheckpointHeader verify_checkpoint(const Communicator& comm, const std::filesystem::path& path);

/// The mesh at time zero, in the order that it had.
Mesh read_checkpoint_mesh(const Communicator& comm, const std::filesystem::path& path,
                          const CheckpointHeader& header, int patch_cells);

HostState read_checkpoint_state(const std::filesystem::path& path, const Mesh& mesh);

}  // namespace rankine
