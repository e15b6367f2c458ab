// File input, and atomic file output: a killed process or a full disk never leaves a half-written
// file under its final name.
#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>

namespace rankine {

/// Throws bad input, with the cause, if the file cannot be read.
std::ifstream open_input(const std::filesystem::path& path);

/// Returns the contents of the file, up to `max_bytes`.
std::string read_input(const std::filesystem::path& path, std::size_t max_bytes);

inline constexpr std::string_view partial_ending = ".part";

/// Returns the path of the partial file: the temporary file that is written first, and renamed to
/// `path` when it is complete.
std::filesystem::path partial_file_of(const std::filesystem::path& path);

/// Preallocates the partial file, so that a full disk is detected before the writing starts.
void reserve_partial_file(const std::filesystem::path& path, std::size_t bytes);

void write_partial_file(const std::filesystem::path& path, const std::string& text);

/// Flushes the partial file to the disk, then renames it to `path`.
void publish_partial_file(const std::filesystem::path& path);

/// While this lives, a thread asks the system to send what has been written of a file to the disk.
/// The disk then works while the rest is being prepared, and the final flush finds little left to
/// do.
class EarlyWriteback {
 public:
  explicit EarlyWriteback(const std::filesystem::path& path);

 private:
  std::jthread thread_;
};

/// Flushes the file to the disk.
void sync_file(const std::filesystem::path& path);

/// Adds all of the text or none of it.
void append_to_file(const std::filesystem::path& path, const std::string& text);

}  // namespace rankine
