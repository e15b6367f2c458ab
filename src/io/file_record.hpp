// The record of the files that rankine has written in a folder. It alone decides whether a file may
// be replaced or removed, since a user's file may have any name and may look like a run's.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "accel/error.hpp"

namespace rankine {

/// A file that is growing has rows added to it, so it is known by its beginning.
enum class Growth { complete, growing };

/// The record is the folder's `.rankine.files`. It knows a file by its name, size and checksum, so
/// it holds for a copy of the folder too. Only one rank may use it.
class FileRecord {
 public:
  explicit FileRecord(std::filesystem::path folder);

  bool lists(const std::string& file) const { return entries_.contains(file); }

  /// Whether the file is as rankine wrote it. One that grew may also have been cut short, and any
  /// may have been emptied, as a full disk does to a copy.
  bool owns(const std::string& file) const;

  /// Takes a file for rankine's own, as it is now. Nothing is written until `save`.
  void adopt(const std::string& file, Growth growth);

  /// Deletes those of the files that are rankine's own, and saves the record without them.
  void remove(const std::vector<std::string>& files);

  void save() const;

  /// Says that the first `bytes` of a file have this checksum.
  struct Entry {
    std::uintmax_t bytes;
    std::uint64_t checksum;
    Growth growth;
  };

 private:
  std::filesystem::path folder_;
  std::map<std::string, std::vector<Entry>> entries_;  ///< By file, the oldest first.
};

Error foreign_file_error(const std::filesystem::path& path, const std::string& remedy);

/// Enters the partial file of `path` in its folder's record, and then renames it to `path`. Throws
/// if a file that is not rankine's own has that name.
void publish_output(const std::filesystem::path& path, Growth growth = Growth::complete);

/// Writes the partial file, and publishes it.
void write_output(const std::filesystem::path& path, const std::string& text,
                  Growth growth = Growth::complete);

/// Enters in the record what a growing file has gained beyond its first `known_bytes`, and whether
/// it will grow further. Returns its size.
std::uintmax_t record_growth(const std::filesystem::path& path, std::uintmax_t known_bytes,
                             Growth growth);

}  // namespace rankine
