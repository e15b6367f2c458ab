#include "io/file_record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "comm/digest.hpp"
#include "io/files.hpp"

namespace rankine {
namespace {

namespace fs = std::filesystem;
using Entries = std::vector<FileRecord::Entry>;

constexpr const char* record_name = ".rankine.files";

/// The checksum of a file's first `bytes`. Above 1 MiB it takes 64 evenly spread pieces, so that a
/// large dump is not read back.
std::uint64_t checksum_of(const fs::path& path, std::uintmax_t bytes) {
  constexpr std::uintmax_t pieces = 64;
  constexpr std::uintmax_t piece_bytes = 1 << 14;
  std::ifstream file = open_input(path);
  std::string sample(std::min(bytes, pieces * piece_bytes), '\0');
  if (sample.size() == bytes) {
    file.read(sample.data(), std::ssize(sample));
  } else {
    for (std::uintmax_t p = 0; p < pieces; ++p) {
      file.seekg(static_cast<std::streamoff>((bytes - piece_bytes) * p / (pieces - 1)));
      file.read(&sample[p * piece_bytes], piece_bytes);
    }
  }
  if (!file) throw system_failure("cannot read " + path.string());
  if (sample.empty()) return 0;
  return digest(Communicator::self(), std::as_bytes(std::span(sample)), sample.size());
}

/// Entries for the lengths from `known_bytes` on at which a growing file is checked. Each is an
/// eighth above the last, so wherever the file is cut, most of what is left can be checked.
Entries beginnings_of(const fs::path& path, std::uintmax_t known_bytes) {
  Entries entries;
  const std::uintmax_t size = fs::file_size(path);
  for (std::uintmax_t bytes = 8; bytes < size; bytes += bytes / 8) {
    if (bytes >= known_bytes) entries.push_back({bytes, checksum_of(path, bytes), Growth::growing});
  }
  return entries;
}

FileRecord::Entry whole_of(const fs::path& path, Growth growth) {
  const std::uintmax_t size = fs::file_size(path);
  return {size, checksum_of(path, size), growth};
}

Entries entries_of(const fs::path& path, Growth growth) {
  Entries entries = growth == Growth::growing ? beginnings_of(path, 0) : Entries();
  entries.push_back(whole_of(path, growth));
  return entries;
}

std::string record_lines(const std::string& file, const Entries& entries) {
  std::string lines;
  for (const auto& [bytes, checksum, growth] : entries) {
    lines += fmt::format("{}{} {:016x} {}\n", bytes, growth == Growth::growing ? '+' : '=',
                         checksum, file);
  }
  return lines;
}

void add_to_record(const fs::path& path, const Entries& entries) {
  if (entries.empty()) return;
  const fs::path record = path.parent_path() / record_name;
  if (!fs::exists(record)) FileRecord(path.parent_path()).save();
  append_to_file(record, record_lines(path.filename().string(), entries));
  sync_file(record);
}

}  // namespace

FileRecord::FileRecord(fs::path folder) : folder_(std::move(folder)) {
  if (!fs::exists(folder_ / record_name)) return;
  std::ifstream record = open_input(folder_ / record_name);
  for (std::string line; std::getline(record, line);) {
    std::istringstream words(line);
    Entry entry{};
    char sign = 0;
    std::string file;
    words >> entry.bytes >> sign >> std::hex >> entry.checksum;
    entry.growth = sign == '+' ? Growth::growing : Growth::complete;
    if (std::getline(words.ignore(), file)) entries_[file].push_back(entry);
  }
}

bool FileRecord::owns(const std::string& file) const {
  const fs::path path = folder_ / file;
  if (!lists(file) || !fs::is_regular_file(path)) return false;
  const std::uintmax_t size = fs::file_size(path);
  // An older entry holds too, since a run may have been killed between an entry and its file. But
  // only the newest that fits can say that the file was still growing.
  bool is_newest = true;
  const Entries& entries = entries_.at(file);
  for (std::size_t e = entries.size(); e > 0; --e) {
    const auto& entry = entries[e - 1];
    if (entry.bytes > size) continue;
    const bool applies = entry.bytes == size || (is_newest && entry.growth == Growth::growing);
    if (applies && checksum_of(path, entry.bytes) == entry.checksum) return true;
    is_newest = false;
  }
  return size == 0;
}

void FileRecord::adopt(const std::string& file, Growth growth) {
  entries_[file] = entries_of(folder_ / file, growth);
}

void FileRecord::remove(const std::vector<std::string>& files) {
  for (const std::string& file : files) {
    if (owns(file)) fs::remove(folder_ / file);
    entries_.erase(file);
  }
  if (!files.empty()) save();
}

void FileRecord::save() const {
  std::string text;
  for (const auto& [file, entries] : entries_) text += record_lines(file, entries);
  write_partial_file(folder_ / record_name, text);
  publish_partial_file(folder_ / record_name);
}

Error foreign_file_error(const fs::path& path, const std::string& remedy) {
  return bad_input(fmt::format(
      "this run would replace {}, which rankine did not write there, or which has been edited; {}",
      path.string(), remedy));
}

void publish_output(const fs::path& path, Growth growth) {
  const fs::path partial = partial_file_of(path);
  if (fs::exists(path) && !FileRecord(path.parent_path()).owns(path.filename().string()))
    throw foreign_file_error(path, "the new one is left as " + partial.string());
  try {
    add_to_record(path, entries_of(partial, growth));
  } catch (const Error&) {
    fs::remove(partial);
    throw;
  }
  publish_partial_file(path);
}

void write_output(const fs::path& path, const std::string& text, Growth growth) {
  write_partial_file(path, text);
  publish_output(path, growth);
}

std::uintmax_t record_growth(const fs::path& path, std::uintmax_t known_bytes, Growth growth) {
  Entries entries = beginnings_of(path, known_bytes);
  if (growth == Growth::complete) entries.push_back(whole_of(path, growth));
  add_to_record(path, entries);
  return fs::file_size(path);
}

}  // namespace rankine
