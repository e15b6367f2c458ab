#include "io/run_folder.hpp"

#include <dirent.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>

#include "comm/together.hpp"
#include "io/deck/value.hpp"
#include "io/files.hpp"

namespace rankine {
namespace {

namespace fs = std::filesystem;

const char* const deck_mark = "# The deck as rankine ran it, with overrides and defaults.\n";

/// The number in a file name of the form PREFIX DIGITS SUFFIX.
std::optional<GlobalId> number_in(std::string_view file, const std::string& prefix,
                                  std::string_view suffix) {
  if (!file.starts_with(prefix)) return std::nullopt;
  file.remove_prefix(prefix.size());
  std::uint64_t number = 0;
  const auto [end, fault] = std::from_chars(file.data(), file.data() + file.size(), number);
  if (fault != std::errc() || file.substr(end - file.data()) != suffix) return std::nullopt;
  return static_cast<GlobalId>(number);
}

std::optional<GlobalId> checkpoint_cycle(std::string_view file) {
  return number_in(file, "checkpoint_", ".h5");
}

std::optional<GlobalId> dump_number(std::string_view file, const std::string& name) {
  const auto number = number_in(file, name + "_", ".hdf");
  return number && file == fmt::format("{}_{:04}.hdf", name, *number) ? number : std::nullopt;
}

/// Whether a run of this name writes a file so called.
bool is_output(std::string_view file, const std::string& name) {
  if (file.ends_with(draft_ending)) file.remove_suffix(draft_ending.size());
  for (const std::string& fixed :
       std::vector<std::string>{"deck.yaml", "history.csv", "summary.json", "exact.csv",
                                name + ".hdf.series", name + ".xmf", name + "_breakdown.hdf"}) {
    if (file == fixed) return true;
  }
  return dump_number(file, name) || checkpoint_cycle(file) ||
         number_in(file, "checkpoint_", ".h5.damaged");
}

template <class Predicate>
std::vector<std::string> files_where(const fs::path& folder, const Predicate& predicate) {
  std::vector<std::string> files;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (predicate(entry.path().filename().string()))
      files.push_back(entry.path().filename().string());
  }
  return files;
}

/// The name of the run that the folder holds, if it holds one.
std::optional<std::string> resident_run(const fs::path& folder) {
  const fs::path deck = folder / "deck.yaml";
  if (!fs::is_regular_file(deck)) return std::nullopt;
  const std::string text = read_input(deck, 1 << 24);
  if (!text.starts_with(deck_mark)) return std::nullopt;
  Tree tree = parse_yaml(text, deck.string());
  return Value(tree)["name"].text();
}

void make_room(const fs::path& folder, const std::string& name, bool overwrite) {
  const std::optional<std::string> resident = resident_run(folder);
  if (resident && !overwrite) {
    throw bad_input(
        folder.string() +
        " holds a run: replace it with --overwrite, or continue it with 'rankine restart'");
  }
  const auto is_residents = [&](const std::string& file) {
    return resident && is_output(file, *resident);
  };
  const auto in_the_way = files_where(folder, [&](const std::string& file) {
    return is_output(file, name) && !is_residents(file) && !file.ends_with(draft_ending);
  });
  if (!in_the_way.empty()) {
    throw bad_input(
        fmt::format("this run would replace {}, which is not from the last run there; "
                    "move it, or choose another --output",
                    (folder / in_the_way[0]).string()));
  }
  // The deck goes last, so that an interrupted overwrite can be repeated.
  for (const std::string& file : files_where(folder, is_residents)) {
    if (file != "deck.yaml") fs::remove(folder / file);
  }
}

/// Returns false if the folder was there already.
bool make_folder(const fs::path& path) {
  std::error_code failure;
  const bool made = fs::create_directories(path, failure);
  if (failure)
    throw system_failure("cannot create the folder " + path.string() + ": " + failure.message());
  return made;
}

/// Creating a folder succeeds for only one of the runs that try at once.
fs::path make_numbered_folder(const std::string& name) {
  make_folder("runs");
  for (int number = 1;; ++number) {
    fs::path path = fs::path("runs") / fmt::format("{}-{:03}", name, number);
    if (!fs::exists(path) && make_folder(path)) return path;
  }
}

/// The lock ends with the process, however that ends. Not every file system has such locks.
std::shared_ptr<void> lock_folder(const fs::path& path) {
  DIR* const folder = opendir(path.c_str());
  if (folder == nullptr)
    throw system_failure("cannot open the folder " + path.string() + ": " + std::strerror(errno));
  std::shared_ptr<void> lock(folder, closedir);
  if (flock(dirfd(folder), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw bad_input(path.string() + " is in use by a run that has not ended");
  }
  return lock;
}

}  // namespace

RunFolder RunFolder::create(const Communicator& comm, const std::optional<fs::path>& wanted,
                            const std::string& name, bool overwrite) {
  fs::path path;
  std::shared_ptr<void> lock;
  on_root(comm, [&] {
    path = wanted ? *wanted : make_numbered_folder(name);
    make_folder(path);
    lock = lock_folder(path);
    make_room(path, name, overwrite);
  });
  return {comm.broadcast(path.string()), lock};
}

RunFolder RunFolder::reopen(const Communicator& comm, const fs::path& path) {
  std::shared_ptr<void> lock;
  on_root(comm, [&] {
    if (!fs::is_directory(path)) throw bad_input(path.string() + " is not a run's folder");
    lock = lock_folder(path);
  });
  return {path, lock};
}

fs::path RunFolder::checkpoint(GlobalId cycle) const {
  return path_ / fmt::format("checkpoint_{}.h5", cycle);
}

std::vector<GlobalId> RunFolder::checkpoint_cycles(const Communicator& comm) const {
  std::vector<GlobalId> cycles;
  on_root(comm, [&] {
    for (const std::string& file : files_where(path_, checkpoint_cycle))
      cycles.push_back(checkpoint_cycle(file).value_or(0));
  });
  std::ranges::sort(cycles, std::greater());
  return comm.broadcast(cycles);
}

void RunFolder::write_deck(const std::string& text) const {
  replace_file(path_ / "deck.yaml", deck_mark + text);
}

void RunFolder::roll_back(const std::string& name, int first_unwritten_dump) const {
  const auto outdated = [&](const std::string& file) {
    return file == "summary.json" || file == "exact.csv" ||
           (is_output(file, name) && file.ends_with(draft_ending)) ||
           dump_number(file, name).value_or(-1) >= first_unwritten_dump;
  };
  for (const std::string& file : files_where(path_, outdated)) fs::remove(path_ / file);
}

}  // namespace rankine
