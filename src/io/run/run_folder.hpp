#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "comm/communicator.hpp"
#include "io/run/folder_lock.hpp"

namespace rankine {

/// The folder of one run, locked against others while this object lives. The first rank does the
/// work; the functions that take a communicator are collective.
class RunFolder {
 public:
  /// Takes `wanted`, or else the next free runs/NAME-001, -002, ...
  static RunFolder create(const Communicator& comm,
                          const std::optional<std::filesystem::path>& wanted,
                          const std::string& name, bool overwrite);

  /// Takes the folder of a run that is to go on.
  static RunFolder reopen(const Communicator& comm, const std::filesystem::path& path);

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path checkpoint(GlobalId cycle) const;

  /// Newest first. Those that a user has renamed come after all others.
  std::vector<std::filesystem::path> checkpoints(const Communicator& comm) const;

  /// Removes all but the newest of the checkpoints that have the names which a run gives.
  void prune_checkpoints(int kept) const;

  /// Throws if a run of this name would replace a file that no run wrote.
  void refuse_foreign_files(const std::string& name) const;

  /// Writes deck.yaml, which also marks the folder as a run's.
  void write_deck(const std::string& text) const;

  /// Removes what a run wrote after the moment from which it now goes on, apart from checkpoints.
  void roll_back(const std::string& name, int first_unwritten_dump) const;

 private:
  RunFolder(std::filesystem::path path, std::shared_ptr<FolderLock> lock)
      : path_(std::move(path)), lock_(std::move(lock)) {}

  std::filesystem::path path_;
  std::shared_ptr<FolderLock> lock_;
};

}  // namespace rankine
