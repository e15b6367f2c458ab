#include "io/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "accel/error.hpp"

namespace rankine {
namespace {

namespace fs = std::filesystem;

/// Owns a file descriptor. On a failure it deletes the partial file of `path`, and throws an error
/// that names `path`.
class Descriptor {
 public:
  Descriptor(fs::path path, const fs::path& opened, int flags)
      : path_(std::move(path)), number_(open(opened.c_str(), flags, 0666)) {
    check(number_ >= 0);
  }
  ~Descriptor() { close(number_); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }

  void check(bool succeeded) const {
    if (succeeded) return;
    const std::string cause = std::strerror(errno);
    unlink(partial_file_of(path_).c_str());
    throw system_failure("cannot write " + path_.string() + ": " + cause);
  }

  bool write_all(std::string_view text) const {
    while (!text.empty()) {
      const ssize_t written = write(number_, text.data(), text.size());
      if (written < 0) return false;
      text.remove_prefix(written);
    }
    return true;
  }

 private:
  fs::path path_;
  int number_;
};

}  // namespace

std::ifstream open_input(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored))
    throw bad_input("cannot read " + path.string() + ": it is a folder");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw bad_input("cannot read " + path.string() + ": " + std::strerror(errno));
  return file;
}

std::string read_input(const fs::path& path, std::size_t max_bytes) {
  // A pipe has no size, so the text grows as it is read.
  constexpr std::size_t block_bytes = 1 << 16;
  std::ifstream file = open_input(path);
  std::string text;
  while (file && text.size() < max_bytes) {
    const std::size_t start = text.size();
    text.resize(std::min(start + block_bytes, max_bytes));
    file.read(&text[start], static_cast<std::streamsize>(text.size() - start));
    text.resize(start + file.gcount());
  }
  if (file.bad()) throw system_failure("cannot read " + path.string());
  return text;
}

fs::path partial_file_of(const fs::path& path) {
  return path.string() + std::string(partial_ending);
}

void reserve_partial_file(const fs::path& path, std::size_t bytes) {
  const Descriptor file(path, partial_file_of(path), O_WRONLY | O_CREAT);
  // File systems without fallocate return various error codes, such as 524 on Lustre, so only the
  // codes that mean a lack of space count as failures.
  file.check(fallocate(file.number(), 0, 0, static_cast<off_t>(bytes)) == 0 ||
             (errno != ENOSPC && errno != EDQUOT && errno != EFBIG));
}

void publish_partial_file(const fs::path& path) {
  const Descriptor file(path, partial_file_of(path), O_WRONLY);
  file.check(fsync(file.number()) == 0);
  file.check(rename(partial_file_of(path).c_str(), path.c_str()) == 0);
  const Descriptor folder(path, fs::absolute(path).parent_path(), O_RDONLY);
  folder.check(fsync(folder.number()) == 0 || errno == EINVAL);
}

EarlyWriteback::EarlyWriteback(const fs::path& path)
    : thread_([path](const std::stop_token& stop) {
        // This is only a hint. The final flush reports any failure.
        const int file = open(path.c_str(), O_RDONLY);
        while (!stop.stop_requested() && sync_file_range(file, 0, 0, SYNC_FILE_RANGE_WRITE) == 0)
          std::this_thread::sleep_for(std::chrono::milliseconds(5));
        close(file);
      }) {}

void write_partial_file(const fs::path& path, const std::string& text) {
  const Descriptor file(path, partial_file_of(path), O_WRONLY | O_CREAT | O_TRUNC);
  file.check(file.write_all(text));
}

void sync_file(const fs::path& path) {
  const Descriptor file(path, path, O_WRONLY);
  file.check(fsync(file.number()) == 0);
}

void append_to_file(const fs::path& path, const std::string& text) {
  const Descriptor file(path, path, O_WRONLY | O_APPEND);
  const off_t size = lseek(file.number(), 0, SEEK_END);
  if (file.write_all(text)) return;
  const int cause = errno;
  file.check(ftruncate(file.number(), size) == 0);
  errno = cause;
  file.check(false);
}

}  // namespace rankine
