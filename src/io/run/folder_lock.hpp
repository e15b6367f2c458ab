#pragma once

#include <filesystem>

namespace rankine {

/// Keeps other runs out of a folder, on any node, until this object or its process ends. The lock
/// is on a file in the folder: on Lustre and NFS, one on the folder itself holds on one node only.
class FolderLock {
 public:
  /// Throws if another run has the folder. A file system that has no locks goes without.
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace rankine
