#include "io/run/run_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "comm/together.hpp"
#include "io/deck/value.hpp"
#include "io/files.hpp"
#include "io/run/own_files.hpp"

namespace rankine {
namespace {

namespace fs = std::filesystem;

template <class Predicate>
std::vector<std::string> files_where(const fs::path& folder, const Predicate& predicate) {
  std::vector<std::string> files;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (predicate(entry.path().filename().string()))
      files.push_back(entry.path().filename().string());
  }
  std::ranges::sort(files);
  return files;
}

Error would_overwrite_error(const fs::path& path, const char* remedy) {
  return bad_input(
      fmt::format("this run would replace {}, which is not from the last run there, or "
                  "has been edited; {}",
                  path.string(), remedy));
}

void clear_previous_run(const fs::path& folder, const std::string& name, bool overwrite) {
  constexpr const char* remedy = "move it, or choose another --output";
  std::optional<std::string> saved_name;
  if (const auto text = read_saved_deck(folder)) {
    Tree tree = parse_yaml(*text, (folder / "deck.yaml").string());
    saved_name = Value(tree)["name"].text();
  }
  if (!saved_name && fs::exists(folder / "deck.yaml"))
    throw would_overwrite_error(folder / "deck.yaml", remedy);
  if (saved_name && !overwrite) {
    throw bad_input(
        folder.string() +
        " holds a run: replace it with --overwrite, or continue it with 'rankine restart'");
  }
  const auto is_previous_output = [&](const std::string& file) {
    return saved_name && is_output_name(file, *saved_name) && has_output_contents(folder / file);
  };
  const auto foreign = files_where(folder, [&](const std::string& file) {
    return is_output_name(file, name) && !file.ends_with(partial_ending) &&
           !is_previous_output(file);
  });
  if (!foreign.empty()) throw would_overwrite_error(folder / foreign[0], remedy);
  // Keep deck.yaml, which marks the folder as a run's, so that an interrupted overwrite can be
  // repeated.
  for (const std::string& file : files_where(folder, is_previous_output)) {
    if (file != "deck.yaml") fs::remove(folder / file);
  }
}

bool has_standard_name(const std::string& checkpoint) {
  return checkpoint == checkpoint_file_name(checkpoint_cycle(checkpoint).value_or(0));
}

std::vector<std::string> sorted_checkpoints(const fs::path& folder) {
  std::vector<std::string> files = files_where(folder, checkpoint_cycle);
  std::ranges::sort(files, std::greater(), [](const std::string& file) {
    return std::pair(has_standard_name(file), checkpoint_cycle(file));
  });
  return files;
}

/// Returns false if the folder was there already.
bool make_folder(const fs::path& path) {
  std::error_code failure;
  const bool made = fs::create_directories(path, failure);
  if (failure)
    throw system_failure("cannot create the folder " + path.string() + ": " + failure.message());
  return made;
}

/// Creating a folder is atomic, so runs that start at the same time get different numbers.
fs::path make_numbered_folder(const std::string& name) {
  make_folder("runs");
  for (int number = 1;; ++number) {
    fs::path path = fs::path("runs") / fmt::format("{}-{:03}", name, number);
    if (!fs::exists(path) && make_folder(path)) return path;
  }
}

}  // namespace

RunFolder RunFolder::create(const Communicator& comm, const std::optional<fs::path>& wanted,
                            const std::string& name, bool overwrite) {
  fs::path path;
  std::shared_ptr<FolderLock> lock;
  on_root(comm, [&] {
    path = wanted ? *wanted : make_numbered_folder(name);
    make_folder(path);
    lock = std::make_shared<FolderLock>(path);
    clear_previous_run(path, name, overwrite);
  });
  return {comm.broadcast(path.string()), lock};
}

fs::path RunFolder::claim_file(const Communicator& comm, const std::optional<fs::path>& wanted,
                               const std::string& name, const std::string& file, bool overwrite) {
  fs::path path;
  on_root(comm, [&] {
    path = (wanted ? *wanted : make_numbered_folder(name)) / file;
    make_folder(path.parent_path());
    if (fs::exists(path) && !overwrite)
      throw bad_input(path.string() +
                      " exists: replace it with --overwrite, or choose another --output");
  });
  return comm.broadcast(path.string());
}

RunFolder RunFolder::reopen(const Communicator& comm, const fs::path& path) {
  std::shared_ptr<FolderLock> lock;
  on_root(comm, [&] {
    if (!fs::is_directory(path)) throw bad_input(path.string() + " is not a run's folder");
    lock = std::make_shared<FolderLock>(path);
  });
  return {path, lock};
}

fs::path RunFolder::checkpoint(GlobalId cycle) const { return path_ / checkpoint_file_name(cycle); }

std::vector<fs::path> RunFolder::checkpoints(const Communicator& comm) const {
  std::string names;
  on_root(comm, [&] {
    for (const std::string& file : sorted_checkpoints(path_)) names += file + '\n';
  });
  std::istringstream lines(comm.broadcast(names));
  std::vector<fs::path> paths;
  for (std::string file; std::getline(lines, file);) paths.push_back(path_ / file);
  return paths;
}

void RunFolder::prune_checkpoints(int kept) const {
  for (const std::string& file : sorted_checkpoints(path_)) {
    if (has_standard_name(file) && --kept < 0) fs::remove(path_ / file);
  }
}

void RunFolder::refuse_foreign_files(const std::string& name) const {
  const auto foreign = files_where(path_, [&](const std::string& file) {
    return is_output_name(file, name) && !has_output_contents(path_ / file);
  });
  if (!foreign.empty()) {
    throw would_overwrite_error(
        path_ / foreign[0],
        "move it, or the checkpoint. A restart reads no deck, and takes changes from --set");
  }
}

void RunFolder::write_deck(const std::string& text) const {
  replace_file(path_ / "deck.yaml", deck_with_checksum(text));
}

void RunFolder::roll_back(const std::string& name, int first_unwritten_dump) const {
  const auto outdated = [&](const std::string& file) {
    return file == "summary.json" || file == "exact.csv" || file == name + "_breakdown.hdf" ||
           (is_output_name(file, name) && file.ends_with(partial_ending)) ||
           dump_number(file, name).value_or(-1) >= first_unwritten_dump;
  };
  for (const std::string& file : files_where(path_, outdated)) fs::remove(path_ / file);
}

}  // namespace rankine
