#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "comm/communicator.hpp"
#include "io/deck/deck.hpp"
#include "io/run/folder_lock.hpp"

namespace rankine {

/// The output folder of one run, locked against other runs for the lifetime of this object. Only
/// the root rank accesses the file system. The functions that take a communicator are collective.
class RunFolder {
 public:
  /// Creates and locks the folder `wanted`, or by default the next free runs/NAME-001, -002, ...
  static RunFolder create(const Communicator& comm,
                          const std::optional<std::filesystem::path>& wanted, const Deck& deck,
                          bool overwrite);

  /// Locks the existing folder of a run that is being restarted.
  static RunFolder reopen(const Communicator& comm, const std::filesystem::path& path);

  /// Makes a folder as `create` does, for a command that writes just one file, and returns that
  /// file's path.
  static std::filesystem::path claim_file(const Communicator& comm,
                                          const std::optional<std::filesystem::path>& wanted,
                                          const std::string& name, const std::string& file,
                                          bool overwrite);

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path checkpoint(GlobalId cycle) const;

  /// Lists the checkpoints, newest first. Those that a user has renamed come after all others.
  std::vector<std::filesystem::path> checkpoints(const Communicator& comm) const;

  /// Deletes all but the newest `kept` of the checkpoints that were written here. Those that a user
  /// has renamed or brought are never deleted.
  void prune_checkpoints(int kept) const;

  /// Renames a checkpoint, so that no restart tries it again.
  static void set_aside(const std::filesystem::path& damaged);

  /// Throws if a restart would replace a file that is not the run's own. A run that has no record
  /// of its files is given one.
  void claim_for_restart(const Deck& deck, int next_dump) const;

  /// Writes deck.yaml, which also marks the folder as a run's.
  void write_deck(const std::string& text) const;

  /// Deletes the output that was written after the restart point, except for checkpoints.
  void roll_back(const Deck& deck, int next_dump) const;

 private:
  RunFolder(std::filesystem::path path, std::shared_ptr<FolderLock> lock)
      : path_(std::move(path)), lock_(std::move(lock)) {}

  std::filesystem::path path_;
  std::shared_ptr<FolderLock> lock_;
};

}  // namespace rankine
